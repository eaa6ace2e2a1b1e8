{# The item at a position counted from 0. Null when there is none. #}
{% macro item_at(array, position) -%}
    {{ array }}[{{ by_dialect(position ~ ' + 1', 'safe_offset(' ~ position ~ ')') }}]
{%- endmacro %}
