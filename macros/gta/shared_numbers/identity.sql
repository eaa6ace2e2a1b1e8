{# An id without the suffix that tells apart the permits of one number. #}
{% macro permit_number(id) -%}
    if(strpos({{ id }}, '~') = 0, {{ id }}, substr({{ id }}, 1, strpos({{ id }}, '~') - 1))
{%- endmacro %}


{# `PA-Q-12` as `PA--12`. #}
{% macro without_series(number) -%}
    concat(substr({{ number }}, 1, 3), substr({{ number }}, 3 + strpos(substr({{ number }}, 4), '-')))
{%- endmacro %}


{% macro has_series(number) -%}
    strpos({{ number }}, '--') != 3
{%- endmacro %}


{# Records further apart than this may be different permits; closer ones are corrections. #}
{% macro most_days_between_copies() %}
    {{ return(45) }}
{% endmacro %}


{# The date, else the middle of the year. #}
{% macro rough_day() -%}
    coalesce(transport_date, {{ date_from_parts('transport_year', 7, 1) }})
{%- endmacro %}


{# Four letters that the spellings of a clean species share. Null for a placeholder. #}
{% macro species_letters(species) -%}
    case
        when {{ regexp_contains(species, '^(?:NAO |SEM |OUTR|DESCONHEC|IGNORAD|NULL|NONE)') }} then null
        when starts_with({{ species }}, 'BUFAL') then 'BUBA'
        when starts_with({{ species }}, 'AVE') then 'GALI'
        else {{ regexp_group(species, '^(?:GADO )?([A-Z]{3,4})') }}
    end
{%- endmacro %}


{# The tax number, unless it is masked, cut short or a placeholder. #}
{% macro whole_tax_number(tax_number) -%}
    if(
        {{ regexp_contains(tax_number, '^(?:[0-9]{9}|[0-9A-Z]{12})[0-9]{2}$') }}
        and {{ tax_number }} not in ('00000000000', '00000000000000'),
        {{ tax_number }},
        null
    )
{%- endmacro %}


{# The establishment's code without leading zeros, unless it is a type or a placeholder. #}
{% macro comparable_code(code) -%}
    if({{ is_establishment_code(code) }}, nullif(ltrim(trim({{ code }}), '0'), ''), null)
{%- endmacro %}


{#
    Gives each row of the query `records` the `permit_id` of the permit that it is a copy of. The
    rows have a clean table's columns, `written_number`, and their source's `age` (0 is the oldest).

    One number is several permits when the species differ, or when the dates are months apart and
    the parties differ. The permit that was known first keeps the plain number, so that its id
    outlasts later downloads. The others add their date and species: `PA-A-10~2025-03-15-BOVI`.
#}
{% macro tell_permits_apart(records) %}
    {% set signs = ['tax_number', 'code', 'geocode', 'farmer'] %}
    with compared as (
        select
            *,
            {% for end in permit_ends() %}
                {{ whole_tax_number(end ~ '_tax_number') }} as {{ end }}_tax_number_sign,
                {{ comparable_code(end ~ '_code') }} as {{ end }}_code_sign,
                {{ end }}_geocode as {{ end }}_geocode_sign,
                {{ name_key(end ~ '_farmer') }} as {{ end }}_farmer_sign,
            {% endfor %}
            if({{ has_series('written_number') }}, written_number, null) as full_number,
            {{ species_letters('species') }} as own_species,
            {{ rough_day() }} as own_day,
            if(transport_date is null and transport_year is not null, 183, 0) as leeway_days
        from ({{ records }})
    ),

    -- Some exports leave out the series. It is that of the one record with the same digits, day,
    -- species and place of origin, unless they name different owners.
    with_series as (
        select
            *,
            if(
                transport_date is not null
                and min(full_number) over namesakes = max(full_number) over namesakes
                {% for end in permit_ends() %}
                    and min({{ end }}_tax_number_sign) over namesakes
                    is not distinct from max({{ end }}_tax_number_sign) over namesakes
                {% endfor %},
                min(full_number) over namesakes,
                written_number
            ) as permit_number
        from compared
        window namesakes as (
            partition by
                {{ without_series('written_number') }}, transport_date, own_species, origin_geocode
        )
    ),

    -- A record with no species, or no date, borrows it from the record most like it.
    with_species as (
        select
            *,
            coalesce(
                own_species,
                min(own_species) over (partition by permit_number, own_day),
                min(own_species) over (partition by permit_number),
                ''
            ) as species_key
        from with_series
    ),

    with_days as (
        select
            *,
            coalesce(
                own_day,
                min(own_day) over (
                    partition by
                        permit_number, species_key, coalesce(origin_tax_number_sign, origin_code_sign)
                ),
                min(own_day) over (partition by permit_number, species_key)
            ) as issued_on
        from with_species
    ),

    gaps as (
        select
            *,
            {{ day_number('issued_on') }} - leeway_days
            - lag({{ day_number('issued_on') }} + leeway_days) over (
                partition by permit_number, species_key order by issued_on, leeway_days
            ) as days_since_last
        from with_days
    ),

    -- A period is a run of records with no long gap in it.
    periods as (
        select
            *,
            sum(if(days_since_last > {{ most_days_between_copies() }}, 1, 0)) over (
                partition by permit_number, species_key order by issued_on, leeway_days
            ) as period
        from gaps
    ),

    period_parties as (
        select
            *
            {% for end in permit_ends() %}
                {% for sign in signs %}
                    , min({{ end }}_{{ sign }}_sign) over (partition by permit_number, species_key, period)
                        as period_{{ end }}_{{ sign }}
                {% endfor %}
            {% endfor %}
        from periods
    ),

    changes as (
        select
            *,
            {% for end in permit_ends() %}
                {% set party = 'period_' ~ end %}
                -- One owner's name is spelt in many ways, so it counts only for want of a tax number.
                coalesce(
                    {{ party }}_tax_number != lag({{ party }}_tax_number) over by_period,
                    {{ party }}_farmer != lag({{ party }}_farmer) over by_period
                )
                or {{ party }}_code != lag({{ party }}_code) over by_period
                or {{ party }}_geocode != lag({{ party }}_geocode) over by_period
                {{ 'or' if not loop.last }}
            {% endfor %} as has_other_parties
        from period_parties
        window by_period as (partition by permit_number, species_key order by period)
    ),

    uses as (
        select
            *,
            sum(if(has_other_parties, 1, 0)) over (
                partition by permit_number, species_key order by period
            ) as use_of_number
        from changes
    ),

    first_sightings as (
        select
            *,
            first_value(age) over oldest_first as first_age,
            first_value(issued_on) over oldest_first as first_day
        from uses
        window oldest_first as (
            partition by permit_number, species_key, use_of_number order by age, issued_on
        )
    )

    select
        *,
        if(
            rank() over (
                partition by permit_number
                order by first_age, first_day is null, first_day, species_key != 'BOVI', species_key
            ) = 1,
            permit_number,
            permit_number || '~'
            || array_to_string([cast(first_day as string), nullif(species_key, '')], '-')
        ) as permit_id
    from first_sightings
{% endmacro %}
