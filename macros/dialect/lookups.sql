{# The item at a position counted from 1; null past the end. #}
{% macro nth_item(array, position) -%}
    {{ array }}[{{ by_dialect(position, 'safe_ordinal(' ~ position ~ ')') }}]
{%- endmacro %}


{# A number that stands for a text in joins. It differs between the warehouses, so never show it. #}
{% macro text_hash(text) -%}
    {{ by_dialect('hash', 'farm_fingerprint') }}({{ text }})
{%- endmacro %}
