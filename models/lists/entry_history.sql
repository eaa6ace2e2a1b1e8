-- The publisher's last word stands for the past too: a cancelled embargo never was one.
with listed as (
    {{ listed_rows(
        ['entry_key', 'lasting_key'] + entry_facts() + [
            'release_date', 'first_seen_on', 'listed_since', 'changed_in', 'removed_on',
            'is_current', 'cast(substr(changed_in, 1, 10) as date) as changed_on',
        ],
        where='is_latest'
    ) }}
),

dated as (
    select
        listed.*,
        coalesce(listed.geocode, places.found_geocode) as found_geocode,
        if(edition.is_date_known, listed.changed_on, null) as known_change,
        if(sighting.last_known_date >= listed.listed_since, sighting.last_known_date, null)
            as last_seen_on,
        -- A release of unknown date may be older than the entry, and so ends nothing.
        if(removal.is_date_known, listed.removed_on, null) as known_removal
    from listed
    left join {{ ref('listed_places') }} as places
        on listed.city = places.listed_city and listed.state = places.listed_state
    left join {{ ref('releases') }} as edition
        on listed.list = edition.list and listed.changed_on = edition.release_date
    left join {{ ref('releases') }} as sighting
        on listed.list = sighting.list and listed.release_date = sighting.release_date
    left join {{ ref('releases') }} as removal
        on listed.list = removal.list and listed.removed_on = removal.release_date
),

confirmed as (
    select
        *,
        coalesce(last_seen_on, starts_on, listed_since - 1) as confirmed_until
    from dated
),

bounded as (
    select
        *,
        -- It was dropped while it seemed to hold, on some day between two releases.
        not is_current and coalesce(in_force_until > confirmed_until, true) as is_cut_short,
        -- An end before the start tells nothing.
        if(ends_on < starts_on, null, ends_on) as latest_end
    from confirmed
),

judged as (
    select
        bounded.*,
        {{ is_past_event('bounded') }} as is_past_event
    from bounded
)

select
    entry_key,
    {% for fact in entry_facts(without=['geocode', 'in_force_until', 'has_unknown_dates']) -%}
        {{ fact }},
    {% endfor -%}
    found_geocode as geocode,
    known_change as release_date,
    changed_in as load_version,
    first_seen_on,
    last_seen_on,
    removed_on,
    is_current,
    starts_on as possibly_from,
    coalesce(starts_on, listed_since) as in_force_from,
    if(is_cut_short, confirmed_until, in_force_until) as in_force_until,
    if(latest_end < known_removal, latest_end, coalesce(known_removal - 1, latest_end))
        as possibly_until,
    has_unknown_dates or is_cut_short or listed_since > first_seen_on as has_unknown_dates,
    lasting_key,
    is_past_event
from judged
