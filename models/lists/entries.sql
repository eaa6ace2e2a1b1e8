with listed as (
    {{ listed_rows(
        ['entry_key'] + entry_facts() + ['release_date', 'load_version'], where='is_current'
    ) }}
)

select
    listed.entry_key,
    {% for fact in entry_facts(without=['geocode']) -%}
        listed.{{ fact }},
    {% endfor -%}
    listed.load_version,
    if(releases.is_date_known, listed.release_date, null) as release_date,
    coalesce(listed.geocode, places.found_geocode) as geocode,
    coalesce(listed.starts_on, listed.release_date) as in_force_from
from listed
left join {{ ref('listed_places') }} as places
    on listed.city = places.listed_city and listed.state = places.listed_state
left join {{ ref('releases') }} as releases
    on listed.list = releases.list and listed.release_date = releases.release_date
