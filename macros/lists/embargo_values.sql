{# A party's name, or null for the words that inspectors write when they found nobody. #}
{% macro known_name(text) -%}
    if(
        {{ regexp_contains(
            text,
            '(?i)^\\PL*$|^(?:(?:autor|autoria|autuado|infrator|propriet.rio) )?'
            ~ '(?:n.o (?:identificad|informad)|desconhecid|indeterminad|ignorad)[oa]\\PL*$'
        ) }},
        null,
        {{ text }}
    )
{%- endmacro %}


{# A document, or null for a placeholder such as `0`, `.` or a word. #}
{% macro known_document(text) -%}
    if({{ regexp_contains(text, '[1-9]') }}, {{ text }}, null)
{%- endmacro %}


{# A day without the `Z` that a map server puts after it. #}
{% macro map_server_day(text) -%}
    rtrim({{ text }}, 'Z')
{%- endmacro %}


{# Hectares, as text, from `2,55`, `2,55ha` or `1.200 m²`. Null for any other unit. #}
{% macro hectares_in(text) -%}
    {% set metres = regexp_group(text, '(?i)^([0-9.,]+)\\s*m[2²][.]?$') -%}
    coalesce(
        {{ regexp_group(text, '(?i)^([0-9.,]+)\\s*(?:ha|hectares?)?[.]?$') }},
        {#- As with money, three digits after a mark are thousands. #}
        cast(cast({{ parse_money(metres) }} as {{ column_type('float64') }}) / 10000 as string)
    )
{%- endmacro %}


{#
    Degrees, as text, from `03º43'39,07" S`. Other text is left as it is. In Brazil every longitude
    is west, whatever its letter, and only `N` makes a latitude north.
#}
{% macro degrees_in(text) -%}
    {% set form = '^"?%s\\s*[º°]\\s*%s\\s*[^0-9,.]\\s*%s[^0-9]*$' -%}
    {% set whole, seconds = '[0-9]{1,2}', '[0-9]{1,2}(?:[.,][0-9]+)?' -%}
    {% set float = column_type('float64') -%}
    coalesce(cast(if({{ regexp_contains(text, 'N\\PL*$') }}, 1, -1) * round(
        cast({{ regexp_group(text, form % ('(' ~ whole ~ ')', whole, seconds)) }} as {{ float }})
        + cast({{ regexp_group(text, form % (whole, '(' ~ whole ~ ')', seconds)) }} as {{ float }}) / 60
        + cast(replace(
            {{ regexp_group(text, form % (whole, whole, '(' ~ seconds ~ ')')) }}, ',', '.'
        ) as {{ float }}) / 3600,
        6
    ) as string), {{ text }})
{%- endmacro %}
