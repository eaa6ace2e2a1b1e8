{#
    The `rows` of a union, for a `group by` or `distinct` whose groups may not fit in memory.
    DuckDB's aggregate can no longer start to spill once one branch of a union has ended. This limit
    keeps every row, but collects all branches first. No filter passes through it, so use it in no view.
#}
{% macro as_one_stream(rows) -%}
    {# sqlfluff cannot parse a limit in percent. -#}
    {% set limit = '' if var('is_linting', false) else ' limit 100 percent' -%}
    {{ by_dialect('(select * from ' ~ rows ~ limit ~ ')', rows) }}
{%- endmacro %}
