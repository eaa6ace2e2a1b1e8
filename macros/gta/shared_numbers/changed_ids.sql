{#
    The ids that a vintage changes, because its sources use one number for different permits, or
    gave one permit different ids. `first_seen_in` are the clean tables, oldest first.
#}
{% macro changed_ids(first_seen_in) %}
    {% set rows %}
        select *, {{ permit_number('id') }} as written_number
        from ({{ stacked_sources(first_seen_in) }})
        where {{ has_earlier_permits(first_seen_in) }}
    {% endset %}
    {% set species = text_hash("substr(replace(species, 'GADO ', ''), 1, 4)") %}
    {% set day = day_number(rough_day()) %}

    with uses as (
        select
            {{ text_hash('written_number') }} as number_hash,
            age,
            if(species is null, null, {{ species }}) as species_hash,
            {{ day }} as day_number
        from ({{ rows }})
    ),

    -- Two sieves, so that the full rules run on few rows.
    reused_numbers as (
        select number_hash
        from {{ as_one_stream('uses') }}
        group by number_hash
        having
            min(age) != max(age)
            and (
                min(species_hash) != max(species_hash)
                or max(day_number) - min(day_number) > {{ most_days_between_copies() }}
            )
    ),

    numbers_short_of_a_series as (
        select {{ text_hash('spelling') }} as number_hash
        from ({{ rows }}) as whole
        inner join (
            select written_number, transport_date from ({{ rows }}) where not {{ has_series('id') }}
        ) as short
            on {{ without_series('whole.written_number') }} = short.written_number
            and whole.transport_date = short.transport_date
            and {{ has_series('whole.id') }}
        cross join unnest([whole.written_number, short.written_number]) as spelling
    ),

    contested as (
        select * from ({{ rows }})
        where
            {{ text_hash('written_number') }} in (
                select number_hash from reused_numbers
                union all
                select number_hash from numbers_short_of_a_series
            )
    ),

    numbered as (
        select
            row_source,
            id as source_id,
            permit_id,
            row_number() over (partition by permit_id, age order by id) as place
        from ({{ tell_permits_apart('select * from contested') }})
    ),

    new_ids as (
        -- What one source holds apart stays apart, even when another's record resembles both.
        select
            row_source,
            source_id,
            if(place = 1, permit_id, permit_id || '~' || cast(place as string)) as id
        from numbered
    )

    select * from new_ids
    where id != source_id
{% endmacro %}
