with yard_links as (
    select * from {{ ref('weighted_links') }}
    where in_yard
)

select
    departure_key,
    pool_key,
    weight,
    longest_stay,
    changes_owner,
    '' as by_way_of
from yard_links

union all

-- From one yard to the one before it.
select
    later.departure_key,
    earlier.pool_key,
    later.weight * coalesce(relay.passable_head / nullif(relay.inflow, 0), 0) * earlier.weight
        as weight,
    later.longest_stay + earlier.longest_stay as longest_stay,
    later.changes_owner,
    cast(relay.movement_key as string) || ',' as by_way_of
from yard_links as later
inner join {{ ref('flows') }} as relay on later.pool_key = relay.arrival_key
inner join yard_links as earlier on relay.departure_key = earlier.departure_key
