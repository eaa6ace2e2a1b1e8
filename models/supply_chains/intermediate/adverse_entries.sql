{# `FAZENDA PIEDADE, KM 01, …`: an entry that names no farm often starts its address with one. #}
{% set farm_in_address = regexp_group(
    'entries.address', '(?i)^\\s*((?:faz|s.t|ch.c|agrop|est.ncia|rancho|haras).*?)\\s*(?:[,;(/]| - |$)'
) %}

with entries as (
    select
        entries.entry_key,
        entries.list,
        entries.entry_id,
        entries.name,
        entries.category,
        entries.is_adverse,
        entries.starts_on,
        entries.ends_on,
        entries.in_force_from,
        entries.in_force_until,
        entries.possibly_from,
        entries.possibly_until,
        entries.removed_on,
        entries.has_unknown_dates,
        entries.property_name,
        entries.geocode,
        entries.state,
        entries.load_version,
        lists.subject,
        coalesce(entries.property_name, {{ farm_in_address }}) as farm_name
    from {{ ref('entry_history') }} as entries
    inner join {{ ref('checkable_lists') }} as lists on entries.list = lists.list
    where entries.is_adverse
)

select
    *,
    if({{ is_about_a_place('subject') }}, {{ farm_key('farm_name') }}, null) as farm_key
from entries
