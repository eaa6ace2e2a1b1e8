{#
    A query with these columns of `stg_<source>__<suffix>`, for each source that the plugin
    `dbt_porteira` has found and put in `variable`. The linter names one in the var `linted`.
#}
{% macro staged_rows(variable, suffix, columns, where='true', linted='') %}
    {% set names = (var(linted, '') or env_var(variable, '')).split() %}
    {% if execute and not names %}
        {{ exceptions.raise_compiler_error(
            'dbt found no source of ' ~ suffix
            ~ '. Run it in the environment where Porteira is installed.'
        ) }}
    {% endif %}
    {%- for name in names %}
        select {{ columns | join(', ') }}
        from {{ ref('stg_' ~ name ~ '__' ~ suffix) }}
        where {{ where }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}
