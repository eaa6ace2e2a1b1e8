{#
    A CAR code as the federal registry writes it: `PA-1504208-` and 32 characters, with no dots.
    A state's own number is kept as written. Null for a placeholder such as `0` or `ISENTO`.
#}
{% macro car_code(text) -%}
    {% set stripped = regexp_replace_all('upper(' ~ text ~ ')', '[^0-9A-Z]', '') -%}
    case
        when {{ text }} is null or not {{ regexp_contains(text, '[1-9]') }} then null
        when {{ regexp_contains(stripped, '^[A-Z]{2}[0-9]{7}[0-9A-F]{32}$') }}
            then {{ regexp_replace_all(stripped, '^(..)(.{7})', '\\1-\\2-') }}
        else upper({{ trim_blanks(text) }})
    end
{%- endmacro %}
