{# Each row of `permits` once per stratum, with its `place`, and once with place 0 and no stratum. #}
{% macro permit_strata(permits) %}
    select
        *
        {%- for field in ['sex', 'lower_age', 'upper_age', 'amount_sent'] %},
            {{ array_item('animals', 'place - 1') }}.{{ field }} as {{ field }}
        {%- endfor %}
    from ({{ row_per_number('(' ~ permits ~ ')', '0', 'coalesce(array_length(animals), 0)', 'place') }})
{% endmacro %}


{# A stratum's sex and ages in months, with no nulls, so that they can be joined on. #}
{% macro class_columns() -%}
    coalesce(sex, '') as sex,
    coalesce(lower_age, 0) as lower_age,
    greatest(coalesce(upper_age, {{ oldest_age() }}), coalesce(lower_age, 0)) as upper_age
{%- endmacro %}


{% macro oldest_age() %}{{ return(1200) }}{% endmacro %}


{# The ceiling on a permit with no head count. No real count comes near it. #}
{% macro unknown_head() %}{{ return(10 ** 10) }}{% endmacro %}


{# A `movement_key` is its day's number times this, plus its place in the day. #}
{% macro keys_in_day() %}{{ return(10 ** 9) }}{% endmacro %}


{# The number of a movement's day. Null when it has no date. #}
{% macro day_of_key(movement_key) -%}
    {{ integer_division('nullif(greatest(' ~ movement_key ~ ', -1), -1)', keys_in_day()) }}
{%- endmacro %}


{# The animals of one species at one site, on its pastures or in its yard. #}
{% macro herd_key(site, in_yard, classes) -%}
    ({{ site }} * 2 + if({{ in_yard }}, 1, 0)) * {{ 2 ** 18 }} + {{ classes }}.species_key
{%- endmacro %}


{#
    The lots of one class that arrive at, or leave, one holding on one day. The key is packed from
    those parts, with the day last, since numbering so many rows would need a sort.
    A yard's animals are one batch whoever owns them.
#}
{% macro batch_key(lots, end, in_yard, classes) -%}
    {% set in_yard = lots ~ '.' ~ in_yard -%}
    ((if({{ in_yard }}, {{ lots }}.{{ end }}_site * 2 + 1, {{ lots }}.{{ end }}_key * 2) * 2
    + if({{ lots }}.is_relay, 1, 0)) * {{ 2 ** 18 }} + {{ classes }}.class_key) * {{ 2 ** 16 }}
    + {{ lots }}.day_number
{%- endmacro %}


{% macro period_days() %}{{ return(32) }}{% endmacro %}


{# The batches that differ only in their day, within one period. Negative, unlike a batch's key. #}
{% macro period_key(batch_key) -%}
    -{{ integer_division(batch_key, period_days()) }}
{%- endmacro %}
