{# A number that stands for a text in joins. It differs between the warehouses, so never show it. #}
{% macro text_hash(text) -%}
    {{ by_dialect('hash', 'farm_fingerprint') }}({{ text }})
{%- endmacro %}
