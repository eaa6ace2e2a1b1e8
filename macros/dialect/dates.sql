{# Null when there is no such day. #}
{% macro date_from_parts(year, month, day) -%}
    {{ by_dialect('try(make_date(', '(safe.date(') }}{{ year }}, {{ month }}, {{ day }}))
{%- endmacro %}


{% macro date_in_sao_paulo(epoch_milliseconds) -%}
    {{ by_dialect(
        "cast(timezone('America/Sao_Paulo', to_timestamp((" ~ epoch_milliseconds ~ ") / 1000)) as date)",
        "date(timestamp_millis(" ~ epoch_milliseconds ~ "), 'America/Sao_Paulo')"
    ) }}
{%- endmacro %}


{# Days since 1970: BigQuery takes only a number for the range of a window. #}
{% macro day_number(day) -%}
    {{ by_dialect("(" ~ day ~ " - date '1970-01-01')", 'unix_date(' ~ day ~ ')') }}
{%- endmacro %}


{# The reverse of `day_number`. #}
{% macro date_of_day(number) -%}
    {{ by_dialect(
        "(date '1970-01-01' + cast(" ~ number ~ ' as integer))', 'date_from_unix_date(' ~ number ~ ')'
    ) }}
{%- endmacro %}


{% macro epoch_milliseconds(timestamp) -%}
    {{ by_dialect('epoch_ms', 'unix_millis') }}({{ timestamp }})
{%- endmacro %}
