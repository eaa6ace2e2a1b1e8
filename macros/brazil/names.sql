{# Upper case, no accents, single spaces. An empty text stays empty. #}
{% macro clean_name(text) -%}
    case
        -- Most names are clean already, and checking costs far less than cleaning.
        when {{ regexp_contains(text, '^[!-`]+( [!-`]+)*$') }} then {{ text }}
        else trim({{ regexp_replace_all(
            'upper(' ~ strip_accents(text) ~ ')', '[\\p{Z}\\p{Cc}]{2,}|[^\\PZ ]|\\p{Cc}', ' '
        ) }})
    end
{%- endmacro %}


{# What two spellings of one name share: a clean name's letters and digits. Null when it has none. #}
{% macro name_key(text) -%}
    nullif(trim({{ with_gaps_as_spaces('upper(' ~ strip_accents(text) ~ ')') }}), '')
{%- endmacro %}


{# The text with one space for each run of other characters than letters and digits. #}
{% macro with_gaps_as_spaces(text) -%}
    {#- Each match costs, so a lone space is not one. -#}
    {{ regexp_replace_all(text, '[^\\pL\\pN]{2,}|[^\\pL\\pN ]', ' ') }}
{%- endmacro %}


{# Trimmed text, or null when there is nothing but blanks. #}
{% macro non_blank(text) -%}
    nullif({{ trim_blanks(text) }}, '')
{%- endmacro %}
