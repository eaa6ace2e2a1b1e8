{# What a spreadsheet did to one of these texts that cannot be undone, as a sentence; else null. #}
{% macro spreadsheet_damage(dates=[], numbers=[], coordinates=[]) -%}
    {% set short_year = '^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2}(?:$| )' -%}
    {% set rewritten_date = rewritten_date_pattern() ~ '|' ~ short_year
        ~ '|[0-9][- ][A-Za-z]{3}' -%}
    case
        {%- for text in numbers %}
        when {{ regexp_contains(text, scientific_pattern()) }}
            then 'the number ' || {{ text }} || ' has lost its last digits'
        {%- endfor %}
        {%- for text in coordinates %}
        when {{ regexp_contains(text, '[0-9](?:[.,][0-9]{3}){2}|[Ee][+](?:0[3-9]|[1-9][0-9])$') }}
            then 'the coordinate ' || {{ text }} || ' has lost its decimal point'
        {%- endfor %}
        {%- for text in dates %}
        when {{ regexp_contains(text, rewritten_date) }}
            then 'the date ' || {{ text }} || ' is not written as day/month/year or year-month-day'
        {%- endfor %}
        else cast(null as string)
    end
{%- endmacro %}


{# A serial number, a date with the month first, or one with the month's name. #}
{% macro rewritten_date_pattern() %}
    {{ return([
        '^[0-9]{5}(?:[.,][0-9]+)?$',
        '^(?:0?[1-9]|1[0-2])[-/.](?:1[3-9]|2[0-9]|3[01])[-/.][0-9]{2}',
        '^[0-9]{1,2}[-/ ](?:de )?\\pL{3}|^\\pL{3,9}[.]?[-/ ][0-9]',
    ] | join('|')) }}
{% endmacro %}


{% macro scientific_pattern() %}
    {{ return('^[0-9](?:[.,][0-9]+[Ee][+]?|[Ee][+])[0-9]+$') }}
{% endmacro %}


{#
    `rewritten` or `ambiguous` for a permit's date that may be misread; else null. Brazilian systems
    and spreadsheets write 03/04/2026, and American spreadsheets 3/4/2026.
#}
{% macro permit_date_damage(text) -%}
    case
        when {{ regexp_contains(text, rewritten_date_pattern()) }} then 'rewritten'
        when {{ regexp_contains(text, '^(?:[1-9]/(?:0?[1-9]|1[0-2])|1[0-2]/[1-9])/[0-9]{2}') }}
            then 'ambiguous'
    end
{%- endmacro %}


{#
    An id without the format that a spreadsheet or pandas gave it as a number: `15.073.000.123` and
    `15073000123.0` are `15073000123`. Null when it was rounded. With `may_have_dots`, as a CPF does,
    fewer than three groups of thousands are the id's own punctuation.
#}
{% macro id_from_spreadsheet(text, may_have_dots=false) -%}
    {% set grouped = '[1-9][0-9]{0,2}(?:[.,\\pZ][0-9]{3})' ~ ('{3,}' if may_have_dots else '+') -%}
    {% set plain = '[0-9]{10,}' if may_have_dots else '[0-9]+' -%}
    {% set mantissa = regexp_replace_all(text, '[.,]|[Ee].*', '') -%}
    case
        -- `1,12223E+13` that was saved again as a number.
        when {{ regexp_contains(text, '^[1-9][0-9]{5}0{6,}(?:[.,]00?)?$') }} then null
        when not {{ regexp_contains(text, '[^0-9]') }} then {{ text }}
        -- R writes only a round number so, and loses nothing.
        when {{ regexp_contains(text, '^[1-9](?:[.][0-9]{1,4})?e[+]0[5-9]$') }}
            then cast({{ parse_count(text) }} as string)
        -- It is whole only if it shows every digit, and a spreadsheet keeps 15.
        when {{ regexp_contains(text, scientific_pattern()) }}
            then if(
                length({{ mantissa }}) <= 15
                and cast(length({{ mantissa }}) - 1 as string)
                = {{ regexp_group(text, '[Ee][+]?0*([0-9]+)$') }},
                {{ mantissa }},
                null
            )
        when {{ regexp_contains(text, '^(?:' ~ plain ~ '|' ~ grouped ~ ')(?:[.,]00?)?$') }}
            then {{ regexp_replace_all(text, '[.,]00?$|[^0-9]', '') }}
        else {{ text }}
    end
{%- endmacro %}


{# As a sentence, the first of the `dates` (text: its reading) that could not be read; else null. #}
{% macro unreadable_date(dates) -%}
    case
        {%- for text, reading in dates.items() %}
        when trim({{ text }}) != '' and {{ reading }} is null
            then 'the date ' || {{ text }} || ' is impossible'
        {%- endfor %}
    end
{%- endmacro %}


{# As a sentence, that a row of `tax_numbers` is no valid CNPJ; else null. #}
{% macro missing_cnpj(document) -%}
    if({{ document }}.cnpj_root is null, 'the CNPJ is missing or has the wrong check digits', null)
{%- endmacro %}
