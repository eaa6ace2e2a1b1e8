{% set is_exposed = has_finding('exposure') %}

with exposed_deliveries as (
    select
        lots.*,
        listed.lists as direct_lists
    from {{ ref('deliveries') }} as lots
    inner join {{ ref('listed_permits') }} as listed on lots.movement_key = listed.movement_key
    where not lots.leaves_yard
),

pools as (
    {{ second_tier_pools('exposed_deliveries', ['plant_key', 'year', 'direct_lists'], is_exposed) }}
)

select
    pools.plant_key,
    lots.species,
    pools.year,
    listed.lists,
    pools.direct_lists,
    {{ exact_sum('pools.draw * lots.passable_head') }} as head
from pools
inner join {{ pooled_lots('not leaves_yard and ' ~ is_exposed) }} as lots
    on pools.pool_key = lots.pool_key
inner join {{ ref('listed_permits') }} as listed on lots.movement_key = listed.movement_key
group by pools.plant_key, lots.species, pools.year, listed.lists, pools.direct_lists
