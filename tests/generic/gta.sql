{#
    Every record was parsed, every number has a permit, and a source that was landed gave some.
    A number with no series may have become one that has it.
#}
{% test records_are_accounted_for(model, raw, parsed) %}
    with numbers as (
        select
            count(distinct if({{ has_series('id') }}, id, null)) as whole_numbers,
            coalesce(sum(copies), 0) as copies
        from {{ parsed }}
    ),

    kept as (
        select
            count(*) as permits,
            coalesce(countif({{ has_series('id') }} and id not like '%~%'), 0) as whole_ids,
            (select count(*) from ({{ raw_permits(raw) }})) as records
        from {{ model }}
    )

    select * from numbers
    cross join kept
    where records != copies or whole_ids != whole_numbers or (records > 0 and permits = 0)
{% endtest %}


{# Where one date is `7/20/2026`, the same source's `3/4/2026` has been read as a day in April. #}
{% test dates_are_day_first(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'Some dates have the month first, so others may have been misread.'}
    ) }}
    select date_text
    from (select distinct date_text from {{ model }})
    where
        {{ spreadsheet_damage(dates=['date_text']) }} is not null
        and date_text not in (select date_text from ({{ permit_dates(model) }}))
{% endtest %}


{% test values_are_possible(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'Some dates or counts are impossible, or disagree. See the suspect_values tables.'}
    ) }}
    select permit_number from {{ model }}
    where reason not in ('not a date', 'not a count')
{% endtest %}


{% test few_copies_disagree(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'Over 5% of the permits have copies that disagree. See the losing_copies tables.'}
    ) }}
    select subject from {{ model }}
    where section = 'sources'
    group by subject
    having
        sum(if(detail = 'permits whose copies disagree', amount, 0))
        > 0.05 * sum(if(detail = 'permits', amount, 0))
{% endtest %}


{% test geocodes_exist(model) %}
    {% for end in permit_ends() %}
        select geocode
        from (select distinct {{ end }}_geocode as geocode from {{ model }})
        where geocode not in (select geocode from {{ ref('municipalities') }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endtest %}


{% test has_a_row_per_id_in_its_sources(model) %}
    select subject from {{ model }}
    where
        section = 'totals'
        and subject not in (select subject from {{ model }} where detail = 'never landed' and amount = 1)
    group by subject
    having min(amount) != max(amount)
{% endtest %}


{% test every_source_was_landed_whole(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'A source was never landed, or was landed without its corrupt files.'}
    ) }}
    select * from {{ model }}
    where section = 'sources' and detail in ('never landed', 'corrupt files left out') and amount > 0
{% endtest %}


{# More than this, and the new download has probably failed. #}
{% test older_downloads_supply_at_most_5_percent(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'Over 5% of the permits are only in older downloads. Audit the new one.'}
    ) }}
    select section from {{ model }}
    where section = 'rows' and detail = 'fallback'
    group by section
    having sum(share) > 0.05
{% endtest %}


{# With no id in common, the two probably spell ids differently, and permits count twice. #}
{% test downloads_share_ids_with_historical(model) %}
    {{ config(
        severity='warn',
        meta={'meaning': 'A download shares no id with historical, so permits may count twice.'}
    ) }}
    with landed as (
        select subject from {{ model }}
        where section = 'sources' and detail = 'permits' and amount > 0
    )

    select * from {{ model }}
    where
        section = 'overlap'
        and amount = 0
        and 'historical' in (subject, detail)
        and subject in (select subject from landed)
        and detail in (select subject from landed)
{% endtest %}
