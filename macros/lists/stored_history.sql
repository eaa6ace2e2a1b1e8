{# The raw table that holds a list's table as every release had it. #}
{% macro history_relation(table_name) %}
    {{ return(project_relation('raw', table_name ~ '__history')) }}
{% endmacro %}


{#
    A subquery with a list's rows in every release. A table has no stored history before its second
    release. A column that was declared after the rows were landed is null.
#}
{% macro rows_of_every_release(relation, columns) -%}
    {% set history = history_relation(relation.identifier) -%}
    (
        select {% for name in columns %}cast(null as string) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
        from unnest([1]) where false
        {{ union_by_name() }}
        select * from {{ history }}
        {{ union_by_name() }}
        select *, load_version as first_load_version from {{ relation }}
        where not exists (select 1 from {{ history }})
    )
{%- endmacro %}


{#
    A query with the days of which a list's history is made: list, release_date, load_version,
    dated_by, in_snapshot. Porteira's first version kept only the newest release in `raw`; an older
    one counts if that version's snapshot goes back to it.
#}
{% macro list_releases() %}
    select source_name as list, release_date, load_version, dated_by, is_in_snapshot as in_snapshot
    from (
        select
            *,
            coalesce(in_snapshot, release_date < max(release_date) over (partition by source_name))
                as is_in_snapshot
        from ({{ accepted_releases() }})
    ) as accepted
    left join (
        select list as snapshot_list, min(release_date) as snapshot_start
        from {{ source('list_snapshot', 'snapshot_entries') }}
        group by list
    ) as snapshots on accepted.source_name = snapshots.snapshot_list
    where not is_in_snapshot or release_date >= snapshot_start
{% endmacro %}


{#
    A query with the first version's snapshot of a list as sightings, cut to the releases that only
    it remembers. A row that has none left has no `release_date`, and still tells whose key is whose.
#}
{% macro snapshot_sightings(list, has_own_ids) %}
    {% set own_id = regexp_group('entry_key', '^[^:]+:(.+?)(?:/[0-9]+)?$') %}
    {% set listing_id = regexp_group('entry_key', '^[^:]+:(.+?)(?:-[0-9]+)?(?:/[0-9]+)?$') %}
    with versions as (
        select *, coalesce(superseded_on, date '9999-12-31') as gone_on
        from {{ source('list_snapshot', 'snapshot_entries') }}
        where list = '{{ list }}'
    ),

    days as (
        select
            list,
            release_date as day,
            max(load_version) as day_version,
            {{ any_true('in_snapshot') }} as in_snapshot,
            lead(release_date) over (partition by list order by release_date) as next_day
        from ({{ list_releases() }})
        where list = '{{ list }}'
        group by list, release_date
    ),

    spans as (
        select
            stored.release_date as stored_from,
            stored.last_seen_on as stored_until,
            stored.gone_on as stored_gone_on,
            min(day_version) as first_load_version,
            max(day_version) as last_load_version,
            max(day) as last_day,
            nullif(max(coalesce(next_day, date '9999-12-31')), date '9999-12-31') as removed_on
        from (select distinct list, release_date, last_seen_on, gone_on from versions) as stored
        inner join days on stored.list = days.list
        where in_snapshot and day between stored.release_date and last_seen_on and day < gone_on
        group by stored.release_date, stored.last_seen_on, stored.gone_on
    )

    select
        {{ listing_id }} as listing_id,
        cast(coalesce({{ regexp_group('entry_key', '/([0-9]+)$') }}, '1') as int64) as period,
        {{ 'entry_id' if has_own_ids else 'cast(null as string)' }} as entry_id,
        name, party_kind, document, document_kind, cnpj_root, category, status, is_adverse,
        starts_on, ends_on, in_force_until, has_unknown_dates, authority, case_number, description,
        {{ to_money('fine') }} as fine,
        property_name, address, city, state, geocode, country, latitude, longitude, area_hectares,
        1 as copies,
        first_load_version,
        last_load_version as load_version,
        last_day as release_date,
        removed_on,
        moved_from,
        if({{ own_id }} = {{ listing_id }}, gone_on, null) as held_key_until
    from versions
    left join spans
        on
            versions.release_date = stored_from and versions.last_seen_on = stored_until
            and versions.gone_on = stored_gone_on
{% endmacro %}
