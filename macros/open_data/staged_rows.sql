{#
    A query with these columns of `stg_<source>__<suffix>`, for each source that the plugin
    `dbt_porteira` has found and put in `variable`. The linter names one in the var `linted`.
    A run of one source does not build the tables of those that were never loaded: they are left out.
#}
{% macro staged_rows(variable, suffix, columns, where='true', linted='') %}
    {% set names = (var(linted, '') or env_var(variable, '')).split() %}
    {% if execute and not names %}
        {{ exceptions.raise_compiler_error(
            'dbt found no source of ' ~ suffix
            ~ '. Run it in the environment where Porteira is installed.'
        ) }}
    {% endif %}
    {% set tables, built = [], [] %}
    {% for name in names %}
        {% do tables.append(ref('stg_' ~ name ~ '__' ~ suffix)) %}
    {% endfor %}
    {% for table in tables if execute and flags.WHICH in ('build', 'run') %}
        {% do built.append(loop.index0) if load_cached_relation(table) is not none %}
    {% endfor %}
    {% set first = built[0] if built else 0 %}
    {% set opening, closing = unbuilt_marks() %}
    {%- for table in tables %}
        {% set is_left_out = built and loop.index0 not in built %}
        {{ opening if is_left_out }}
        {{ 'union all' if loop.index0 > first }}
        select {{ columns | join(', ') }}
        from {{ table }}
        where {{ where }}
        {{ 'union all' if loop.index0 < first }}
        {{ closing if is_left_out }}
    {%- endfor %}
{% endmacro %}


{# What makes a comment of an unbuilt table's part. `code_hash` ignores these, and not that part. #}
{% macro unbuilt_marks() %}
    {{ return(['/* unbuilt:', ':unbuilt */']) }}
{% endmacro %}
