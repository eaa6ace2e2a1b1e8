{#
    Tags a model of one source for each vintage that reads it, so that `--select tag:gta_2026_09`
    builds all that the vintage needs. The source is the end of the model's name.
#}
{% macro tag_for_vintages() %}
    {%- if not execute -%}
        {%- set download = modules.re.search('\\d{4}(_\\d\\d)?$', model.name) -%}
        {%- set tags = [] -%}
        {%- for vintage in var('gta_vintages') if not download or vintage >= download[0] -%}
            {%- do tags.append('gta_' ~ vintage) -%}
        {%- endfor -%}
        {{- config(tags=tags) -}}
    {%- endif -%}
{% endmacro %}
