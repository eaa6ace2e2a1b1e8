{# The item at a position counted from 0. Null when there is none. #}
{% macro array_item(array, position) -%}
    {{ array }}[{{ by_dialect(position ~ ' + 1', 'safe_offset(cast(' ~ position ~ ' as int64))') }}]
{%- endmacro %}


{# How often the item at a position, counted from 0, has come up to there: 1 the first time. #}
{% macro nth_occurrence(array, position) -%}
    {% set item = array_item(array, position) -%}
    {{ by_dialect(
        'if(list_position(' ~ array ~ ', ' ~ item ~ ') > ' ~ position ~ ', 1, len(list_filter('
        ~ array ~ '[:' ~ position ~ ' + 1], lambda item: item = ' ~ item ~ ')))',
        '(select count(*) from unnest(' ~ array ~ ') as item with offset as earlier'
        ~ ' where earlier <= ' ~ position ~ ' and item = ' ~ item ~ ')'
    ) }}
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
