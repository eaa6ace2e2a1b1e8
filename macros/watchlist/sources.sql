{# Each source that a look consults, with the `gap` that keeps it from speaking for the day. #}
{% macro watch_sources() %}
    {% set day = screening_day() %}
    select
        lists.list as source,
        lists.gap,
        lists.missing_tables,
        lists.release_date,
        -- A release of unknown date is filed under the day on which it was loaded.
        coalesce(filed.release_date, lists.release_date) as known_until
    from {lists} as lists
    left join (select source, max(release_date) as release_date from {watch_releases} group by source) as filed
        on lists.list = filed.source

    union all

    select 'cnpj', {{ list_gap('registry', day, day) }}, null, newest.release_date, newest.release_date
    from {{ ref('registry_coverage') }} as registry
    cross join (select max(release_date) as release_date from {watch_releases} where source = 'cnpj') as newest

    union all

    select 'sif', if(count(*) = 0, 'not_loaded', null), null, max(release_date), max(release_date)
    from {watch_releases}
    where source = 'sif'

    union all

    select
        'permits',
        if(count(*) = 0, 'not_loaded', null),
        null,
        max(if(last_movement_on <= {{ day }}, last_movement_on, null)),
        null
    from {{ ref('holdings') }}

    union all

    select source, gap, null, release_date, known_until from {watch_layers}
{% endmacro %}


{# The releases in use, of the sources that keep theirs. #}
{% macro watch_releases() %}
    select list as source, release_date from {{ ref('releases') }}

    union distinct

    select source_name as source, release_date
    from ({{ accepted_releases() }})
    where source_name = 'sif'

    union distinct

    select source_name as source, release_date from ({{ accepted_releases('cnpj_partners') }})
{% endmacro %}


{#
    Each source beside the last look that had it. One that is set back has lost the release which
    that look read, so what differs in it is no event.
#}
{% macro watch_steadiness() %}
    with last_loaded as (
        select * from {past_sources}
        where coalesce(gap, '') != 'not_loaded'
        qualify row_number() over (partition by source order by look_number desc) = 1
    )

    select
        sources.source,
        sources.gap,
        sources.release_date,
        last_loaded.look_number as last_look,
        last_loaded.known_until as last_known_until,
        coalesce(sources.gap, '') != 'not_loaded' as is_loaded,
        -- Files that were missing may hold old entries.
        coalesce(last_loaded.missing_tables != coalesce(sources.missing_tables, ''), false) as is_mended,
        coalesce(
            sources.release_date < last_loaded.release_date
            or (
                sources.source != 'sif'
                and sources.source in (select kept.source from {watch_releases} as kept)
                and last_loaded.known_until is not null
                and releases.source is null
            ),
            false
        ) as is_set_back
    from {watch_sources} as sources
    left join last_loaded on sources.source = last_loaded.source
    left join {watch_releases} as releases
        on last_loaded.source = releases.source and last_loaded.known_until = releases.release_date
{% endmacro %}
