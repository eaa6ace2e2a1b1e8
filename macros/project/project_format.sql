{#
    Raise this, and PROJECT_FORMAT in the package's settings, when the commands can no longer work
    with a copy that `porteira init` made before.
#}
{% macro project_format() %}{{ return(2) }}{% endmacro %}
