{# Dates are read once per distinct text, and with their times nearly all would be distinct. #}
{% macro without_time(text) -%}
    {% set time = '[T ,]+([0-9]{1,2}):([0-9]{2})(?::[0-9]{2}(?:[.,][0-9]+)?)? *' -%}
    {% set zone = '(?:Z|UTC|GMT|(?:UTC|GMT)? *([-+][0-9]{1,2}):?([0-9]{2})?) *$' -%}
    {% set zoned = '(?i)^ *([0-9./-]+)' ~ time ~ zone -%}
    case
        -- The usual spellings, which need none of the patterns below.
        when {{ text }} like '__/__/____' or {{ text }} like '____-__-__' then ltrim({{ text }})
        when {{ regexp_contains(text, zoned) }}
            then if(
                {{ regexp_contains(text, '[-+][0-9]{1,2}:?(?:30|45) *$') }},
                {{ regexp_replace_all(text, zoned, '\\1 at \\2:\\3 zone \\4:\\5') }},
                {{ regexp_replace_all(text, zoned, '\\1 at \\2:00 zone \\4:') }}
            )
        -- Every offset that São Paulo has had since 1914 is a whole number of hours.
        when {{ regexp_contains(text, '^ *[0-9]{12,13}(\\.[0-9]*)? *$') }}
            then 'hour ' || cast({{ integer_division(leading_number(text), 3600000) }} as string)
        when {{ regexp_contains(text, '^ *[0-9]{9,10}(\\.[0-9]*)? *$') }}
            then 'hour ' || cast({{ integer_division(leading_number(text), 3600) }} as string)
        else substr(ltrim({{ text }}), 1, 11)
    end
{%- endmacro %}


{% macro leading_number(text) -%}
    cast({{ regexp_group(text, '([0-9]+)') }} as int64)
{%- endmacro %}


{% macro number_after(text, pattern) -%}
    cast({{ regexp_group(text, pattern ~ '([0-9]+)') }} as int64)
{%- endmacro %}


{# The day of each distinct `date_text`. An instant (an epoch, or a time with a zone) is Brasília's. #}
{% macro permit_dates(parsed) %}
    with spellings as (
        select
            date_text,
            -- A spreadsheet shortens the year, and no permit that is read here is from the 1920s.
            {{ regexp_replace_all(
                "rtrim(date_text, '-+')", '^([0-9]{1,2}/[0-9]{1,2}/)([0-7][0-9])($| )', '\\120\\2\\3'
            ) }} as day_text,
            cast({{ regexp_group('date_text', '^hour ([0-9]+)$') }} as int64) as epoch_hour,
            60 * {{ number_after('date_text', ' at ') }} + {{ number_after('date_text', ' at [0-9]+:') }}
                as minute_of_day,
            if(date_text like '% zone -%', -1, 1) * (
                60 * coalesce({{ number_after('date_text', ' zone [-+]') }}, 0)
                + coalesce({{ number_after('date_text', ' zone .*:') }}, 0)
            ) as minutes_from_utc
        from (select distinct date_text from {{ parsed }})
    ),

    written_days as (select *, {{ parse_date('day_text') }} as written_day from spellings),

    instants as (
        select
            *,
            60000 * coalesce(
                60 * epoch_hour,
                1440 * cast({{ day_number('written_day') }} as int64) + minute_of_day - minutes_from_utc
            ) as instant
        from written_days
    ),

    days as (
        select date_text, coalesce({{ date_in_sao_paulo('instant') }}, written_day) as transport_date
        from instants
    )

    select date_text, transport_date
    from days
    where {{ is_permit_year('extract(year from transport_date)') }}
{% endmacro %}


{# 1900 and 1970 are what other systems write for "no date". #}
{% macro is_permit_year(year) -%}
    {{ year }} between 1980 and 2099
{%- endmacro %}
