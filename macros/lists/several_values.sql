{# The distinct texts of an array, in order and parted by `; `. Null when there are none. #}
{% macro joined_values(array) -%}
    (
        select string_agg(distinct nullif(trim(each_value), ''), '; ' order by nullif(trim(each_value), ''))
        from unnest({{ array }}) as each_value
    )
{%- endmacro %}


{# The aggregate of `joined_values`. #}
{% macro joined_column(text) -%}
    string_agg(distinct {{ text }}, '; ' order by {{ text }})
{%- endmacro %}


{# An array of the values in a text that `joined_values` made; empty for a null. #}
{% macro parted_values(text) -%}
    {{ regexp_groups("coalesce(" ~ text ~ ", '')", '([^; ][^;]*)') }}
{%- endmacro %}


{# A text with each `31 Aug 1960` in it as `1960-08-31`, and each `Aug 1960` as `1960-08`. #}
{% macro english_dates_in_digits(text) -%}
    {% set dates = namespace(text=text) -%}
    {% for month in 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split() -%}
        {% set dates.text = "replace(%s, '%s ', '%02d/')" | format(dates.text, month, loop.index) -%}
    {% endfor -%}
    {{ regexp_replace_all(
        regexp_replace_all(dates.text, '([0-9]{2}) ([0-9]{2})/([0-9]{4})', '\\3-\\2-\\1'),
        '([0-9]{2})/([0-9]{4})',
        '\\2-\\1'
    ) }}
{%- endmacro %}
