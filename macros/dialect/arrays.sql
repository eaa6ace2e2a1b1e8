{# For a FROM clause: a row per item, with its position from 0 as `<item>_position`. #}
{% macro unnest_in_order(array, item) -%}
    {% if target.type == 'bigquery' -%}
        unnest({{ array }}) as {{ item }} with offset as {{ item }}_position
    {%- else -%}
        lateral (
            select
                unnest({{ array }}) as {{ item }},
                unnest(range(len({{ array }}))) as {{ item }}_position
        ) as {{ item }}_items
    {%- endif %}
{%- endmacro %}


{# Each of the table's rows once for every whole number from `first` to `last`, as `name`. #}
{% macro row_per_number(table, first, last, name) -%}
    {% set bounds = '(' ~ first ~ ', ' ~ last ~ ')' -%}
    {{ by_dialect(
        'select *, unnest(generate_series' ~ bounds ~ ') as ' ~ name ~ ' from ' ~ table,
        'select * from ' ~ table ~ ' cross join unnest(generate_array' ~ bounds ~ ') as ' ~ name
    ) }}
{%- endmacro %}


{# `fields` maps each field's name to its expression. #}
{% macro make_struct(fields) -%}
    {{ by_dialect('struct_pack', 'struct') }}(
        {%- for name, value in fields.items() -%}
            {{ by_dialect(name ~ ' := ' ~ value, value ~ ' as ' ~ name) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
    )
{%- endmacro %}


{# The items for which `condition`, which calls each one `item`, holds. #}
{% macro array_where(array, condition) -%}
    {{ by_dialect(
        'list_filter(' ~ array ~ ', lambda item: ' ~ condition ~ ')',
        'array(select item from unnest(' ~ array ~ ') as item with offset as place'
        ~ ' where ' ~ condition ~ ' order by place)'
    ) }}
{%- endmacro %}


{% macro array_without_nulls(items) -%}
    {{ array_where('[' ~ items | join(', ') ~ ']', 'item is not null') }}
{%- endmacro %}


{# An array of text, less the `unwanted` values, which are given as a list of plain text. #}
{% macro array_except(array, unwanted) -%}
    {% set values = [] -%}
    {% for value in unwanted %}{% do values.append(text_literal(value)) %}{% endfor -%}
    {{ array_where(array, 'item not in (' ~ values | join(', ') ~ ')') }}
{%- endmacro %}


{# The sum of `value`, which calls each one `item`, over the items. Null when there is none. #}
{% macro array_sum(array, value) -%}
    {{ by_dialect(
        'list_sum(list_transform(' ~ array ~ ', lambda item: ' ~ value ~ '))',
        '(select sum(' ~ value ~ ') from unnest(' ~ array ~ ') as item)'
    ) }}
{%- endmacro %}


{# A text that two arrays share when they have the same items, in any order. #}
{% macro array_as_set(array) -%}
    {{ by_dialect(
        'cast(list_sort(' ~ array ~ ') as string)',
        '(select string_agg(to_json_string(item) order by to_json_string(item))'
        ~ ' from unnest(' ~ array ~ ') as item)'
    ) }}
{%- endmacro %}
