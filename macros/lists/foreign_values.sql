{# A date written `26-JUL-2011` as `26-07-2011`. Any other is left as it is. #}
{% macro english_day(text) -%}
    {% set day = namespace(text='upper(' ~ text ~ ')') -%}
    {% for month in 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split() -%}
        {% set day.text = "replace(%s, '-%s-', '-%02d-')" | format(day.text, month, loop.index) -%}
    {% endfor -%}
    {{ day.text }}
{%- endmacro %}


{# Each number in a text that has the form of a CPF or CNPJ, parted by `; `. #}
{% macro brazilian_ids_in(text) -%}
    {{ joined_values(regexp_groups(
        "coalesce(" ~ text ~ ", '')",
        '\\b([0-9A-Z]{2}[.]?[0-9A-Z]{3}[.]?[0-9A-Z]{3}/?[0-9A-Z]{4}-?[0-9]{2}'
        ~ '|[0-9]{3}[.]?[0-9]{3}[.]?[0-9]{3}-?[0-9]{2})\\b'
    )) }}
{%- endmacro %}


{# A text with the commonest HTML entities as their characters. #}
{% macro without_html_entities(text) -%}
    {% set plain = namespace(text=text) -%}
    {% for entity, character in [
        ('nbsp', ' '), ('quot', '"'), ('#39', "'"), ('apos', "'"), ('lsquo', '‘'), ('rsquo', '’'),
        ('ldquo', '“'), ('rdquo', '”'), ('ndash', '–'), ('amp', '&'),
    ] -%}
        {% set plain.text = "replace(%s, '&%s;', %s)" | format(plain.text, entity, text_literal(character)) -%}
    {% endfor -%}
    {{ plain.text }}
{%- endmacro %}
