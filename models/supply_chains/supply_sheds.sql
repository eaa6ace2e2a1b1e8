with sheds as (
    select
        supply.plant_key,
        supply.species,
        supply.year,
        -- A gathering's place says nothing of where its animals came from.
        if(supply.is_known or origins.holding_id is null, origins.geocode, null) as geocode,
        {{ exact_sum('if(supply.tier = 1, coalesce(supply.head, 0), 0)') }} as direct_head,
        {{ exact_sum('if(supply.tier = 2, coalesce(supply.head, 0), 0)') }} as indirect_head
    from {{ ref('supply') }} as supply
    inner join {{ ref('parties') }} as origins on supply.origin_key = origins.party_key
    group by 1, 2, 3, 4
),

totals as (
    select
        plant_key,
        species,
        year,
        {{ exact_sum('direct_head') }} as direct_head,
        {{ exact_sum('direct_head + indirect_head') }} as all_head
    from sheds
    group by 1, 2, 3
)

select
    {{ plant_columns('plant') }},
    sheds.species,
    sheds.year,
    sheds.geocode,
    origin.name as city,
    origin.state,
    {{ published_head('sheds.direct_head') }} as direct_head,
    {{ published_head('sheds.indirect_head') }} as indirect_head,
    sheds.direct_head / nullif(totals.direct_head, 0) as direct_share,
    (sheds.direct_head + sheds.indirect_head)
    / nullif(totals.all_head, 0) as share_with_indirect,
    {{ distance_km('origin', 'site') }} as distance_km
from sheds
inner join totals
    on
        sheds.plant_key = totals.plant_key
        and sheds.species is not distinct from totals.species
        and sheds.year is not distinct from totals.year
inner join {{ ref('parties') }} as plant on sheds.plant_key = plant.party_key
left join {{ ref('municipalities') }} as origin on sheds.geocode = origin.geocode
left join {{ ref('municipalities') }} as site on plant.geocode = site.geocode
