with listed as (
    {{ listed_rows(
        ['entry_key'] + entry_facts() + ['facts_hash', 'changed_in', 'release_date', 'removed_on']
    ) }}
),

versions as (
    select
        *,
        cast(substr(changed_in, 1, 10) as date) as changed_on
    from listed
    qualify row_number() over (
        partition by entry_key, substr(changed_in, 1, 10)
        order by release_date desc, removed_on desc nulls first, facts_hash asc
    ) = 1
)

select
    versions.entry_key,
    {% for fact in entry_facts(without=['geocode']) -%}
        versions.{{ fact }},
    {% endfor -%}
    versions.facts_hash,
    versions.changed_in as load_version,
    versions.changed_on as release_date,
    versions.release_date as last_seen_on,
    versions.removed_on as superseded_on,
    coalesce(versions.geocode, places.found_geocode) as geocode,
    coalesce(versions.starts_on, versions.changed_on) as in_force_from
from versions
left join {{ ref('listed_places') }} as places
    on versions.city = places.listed_city and versions.state = places.listed_state
