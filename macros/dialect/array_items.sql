{# The item at a position counted from 0. Null when there is none. #}
{% macro array_item(array, position) -%}
    {{ array }}[{{ by_dialect(position ~ ' + 1', 'safe_offset(cast(' ~ position ~ ' as int64))') }}]
{%- endmacro %}


{# An array of `expression`, which calls each one `item`, for the items in their order. #}
{% macro array_of_each(array, expression) -%}
    {{ by_dialect(
        'list_transform(' ~ array ~ ', lambda item: ' ~ expression ~ ')',
        'array(select ' ~ expression ~ ' from unnest(' ~ array ~ ') as item with offset as place'
        ~ ' order by place)'
    ) }}
{%- endmacro %}


{# A JSON array of strings, as an array. #}
{% macro json_texts(json) -%}
    {{ by_dialect('from_json(' ~ json ~ ", '[\"varchar\"]')", 'json_value_array(' ~ json ~ ')') }}
{%- endmacro %}
