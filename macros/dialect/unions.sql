{# `union all` by the columns' names. A column that one side lacks is null there. #}
{% macro union_by_name() -%}
    {{ by_dialect('union all by name', 'full union all by name') }}
{%- endmacro %}
