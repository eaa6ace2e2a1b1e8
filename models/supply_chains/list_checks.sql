{% set without_nulls = "replace (coalesce(species, '') as species, coalesce(year, 0) as year)" %}

with origins as (
    select
        supply.* {{ without_nulls }},
        {{ unchecked_permits('supply', 'origin') }} as unchecked_permits
    from {{ ref('supply') }} as supply
    inner join {{ ref('parties') }} as origin on supply.origin_key = origin.party_key
),

findings as (
    select * {{ without_nulls }} from {{ ref('plant_findings') }}
),

totals as (
    {{ sum_up(
        'origins', 'findings', by='plant_key, species, year, tier', leads_by='plant_key, species, year'
    ) }}
),

checks as (
    {{ check_lists('totals') }}
)

select
    {{ plant_columns('plant') }},
    nullif(checks.species, '') as species,
    nullif(checks.year, 0) as year,
    checks.tier,
    checks.list,
    checks.title,
    checks.subject,
    checks.covers_from,
    checks.covers_until,
    checks.status,
    checks.reason,
    checks.result,
    checks.open_leads,
    checks.unchecked_permits
from checks
inner join {{ ref('parties') }} as plant on checks.plant_key = plant.party_key
