{# A row of `name` and `query` for each of the SQL texts that a command fills in and runs. #}
{% macro query_rows(queries) %}
    {% for name, query in queries.items() %}
        select
            '{{ name }}' as name,
            {{ text_literal(query) }} as query
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}
