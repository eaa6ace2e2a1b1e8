{# The letter keeps a spreadsheet from taking it for a number. #}
{% macro link_hash(text) -%}
    'L' || substr({{ md5_hex(text) }}, 1, 24)
{%- endmacro %}


{# Text without the digits that a CPF's mask hides: a hash of those is undone in 1,000 guesses. #}
{% macro without_hidden_digits(text) -%}
    {{ regexp_replace_all(
        text, '[0-9]{3}[. ]?([0-9]{3})[. ]?([0-9]{3})[-./ ]{0,3}[0-9]{2}', '#\\1\\2#'
    ) }}
{%- endmacro %}
