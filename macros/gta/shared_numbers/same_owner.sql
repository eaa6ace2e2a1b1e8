{#
    Whether a copy of a permit may be about the owner that the first copies in `window` have at this
    `end`. Tax numbers decide, whole or masked, and a CPF never joins another person's name.
#}
{% macro has_first_owner(end, window) -%}
    {% set written = end ~ '_tax_number' -%}
    {% set whole = whole_tax_number(written) -%}
    {% set pattern -%}
        if(
            {{ regexp_contains(written, '^(?:[*xX]{3}[0-9]{6}[*xX]{2}|[0-9A-Z]{8}[*xX]{6})$') }},
            translate({{ written }}, '*xX', '___'),
            {{ whole }}
        )
    {%- endset -%}
    {% set farmer = name_key(end ~ '_farmer') -%}
    {% set lacks_number = 'if(' ~ farmer ~ ' is null, null, ' ~ pattern ~ ' is null)' -%}
    coalesce(
        case
            when {{ whole }} != {{ first_known(whole, window) }} then false
            when
                {{ pattern }} not like {{ first_known(pattern, window) }}
                and {{ first_known(pattern, window) }} not like {{ pattern }}
                then false
            when length({{ pattern }}) = 11 and {{ first_known(lacks_number, window) }}
                then {{ may_be_one_name(farmer, first_known(farmer, window)) }}
        end,
        true
    )
{%- endmacro %}


{% macro first_known(value, window) -%}
    first_value({{ value }} ignore nulls) over {{ window }}
{%- endmacro %}


{# Whether two `name_key`s differ only by a slip or two, or by words cut short or left out. #}
{% macro may_be_one_name(one, other) -%}
    (
        {{ one }} like replace({{ other }}, ' ', '% ') || '%'
        or {{ other }} like replace({{ one }}, ' ', '% ') || '%'
        or {{ edit_distance(one, other) }} <= 2
    )
{%- endmacro %}
