{# Whether `day` is later than the file of the parsed `record`. A file dated before 2005 has lost its time. #}
{% macro is_after_file(day, record) -%}
    {% set file_time = epoch_milliseconds(record ~ '.source_modified_at') -%}
    coalesce(
        {{ file_time }} >= 1104537600000
        and 86400000 * cast({{ day_number(day) }} as int64) > {{ file_time }},
        false
    )
{%- endmacro %}


{% macro is_possible_year(year, record) -%}
    case
        when {{ is_permit_year(year) }}
            then not {{ is_after_file(date_from_parts(year, 1, 1), record) }}
    end
{%- endmacro %}


{#
    Whether one permit cannot hold `head` animals. The largest livestock ships take a third of the
    first limit; eggs, fry and shrimp larvae do travel by the million.
#}
{% macro is_too_many(head, species) -%}
    case
        when {{ head }} <= 100000 then false
        when {{ head }} > 1000000000 then true
        when {{ head }} is not null then coalesce({{ is_livestock(species) }}, false)
    end
{%- endmacro %}


{% macro is_livestock(species) -%}
    {{ regexp_contains(
        name_key(species), '\\b(?:BOV|BUBAL|BUFAL|EQUI|MUAR|ASININ|OVIN|CAPRIN|SUIN|SUID)'
    ) }}
{%- endmacro %}


{% macro is_negative(count_text) -%}
    {{ regexp_contains(count_text, '^\\s*[-\\x{2212}]\\s*[0-9.,]*[1-9]') }}
{%- endmacro %}


{# The values that were left unknown, and the totals that are far from their strata. #}
{% macro suspect_values(parsed, strata, clean) %}
    {{ tag_for_vintages() }}
    with dates as ({{ permit_dates(parsed) }}),

    wrong_dates as (
        select
            permits.id,
            permits.source_file,
            coalesce(cast(dates.transport_date as string), permits.date_text) as written,
            if(dates.transport_date is null, 'not a date', 'after the file was made') as reason
        from {{ parsed }} as permits
        left join dates on permits.date_text = dates.date_text
        where
            permits.date_text != ''
            and (dates.transport_date is null or {{ is_after_file('dates.transport_date', 'permits') }})
    ),

    totals as (
        select total_text, species, {{ parse_count('total_text') }} as total
        from (select distinct total_text, coalesce(species, '') as species from {{ parsed }})
        where trim(total_text) != ''
    ),

    wrong_totals as (
        select
            total_text,
            species,
            case
                when {{ is_negative('total_text') }} then 'negative'
                when total is null then 'not a count'
                else 'too many'
            end as reason
        from totals
        where total is null or {{ is_too_many('total', 'species') }}
    ),

    herds as (
        select id, source_file, num_animals, {{ array_sum('animals', 'item.amount_sent') }} as in_strata
        from {{ clean }}
    ),

    findings as (
        select id, 'transport_date' as column_name, written, reason, source_file from wrong_dates

        union all

        select permits.id, 'num_animals', permits.total_text, wrong_totals.reason, permits.source_file
        from {{ parsed }} as permits
        inner join wrong_totals
            on permits.total_text = wrong_totals.total_text
            and coalesce(permits.species, '') = wrong_totals.species

        union all

        select
            permits.id,
            'animals',
            strata.impossible_amount,
            if({{ is_negative('strata.impossible_amount') }}, 'negative', 'too many'),
            permits.source_file
        from {{ parsed }} as permits
        inner join {{ strata }} as strata on permits.animals_text = strata.animals_text
        where strata.impossible_amount is not null

        union all

        select
            {{ permit_number('id') }},
            'num_animals',
            cast(num_animals as string) || ' / ' || cast(in_strata as string),
            'far from its strata',
            source_file
        from herds
        where abs(num_animals - in_strata) > greatest(1, 0.1 * num_animals, 0.1 * in_strata)
    )

    select distinct id as permit_number, column_name, written, reason, source_file
    from findings
    where id is not null
{% endmacro %}
