with flagged as (
    select distinct
        movement_key,
        '' as by_way_of,
        movement_key as arriving_key,
        cast(null as string) as break_kind
    from {{ ref('movement_findings') }}
    where finding != 'past_event'
),

direct as ({{ broken_links('flagged') }}),

-- The animals may have met the break after an auction.
auction_sales as (
    select
        sellers.movement_key,
        cast(sold.movement_key as string) || ',' || links.by_way_of as by_way_of,
        sold.movement_key as arriving_key,
        cast(null as string) as break_kind
    from {{ ref('flows') }} as sellers
    inner join flagged on sellers.movement_key = flagged.movement_key
    inner join {{ ref('yard_links') }} as links on sellers.arrival_key = links.pool_key
    inner join {{ ref('flows') }} as sold on links.departure_key = sold.departure_key

    union all

    -- Everyone who ever sold there may be behind an undated purchase, so only some are followed.
    select
        min(direct.movement_key) as movement_key,
        cast(direct.onward_key as string) || ',' as by_way_of,
        direct.onward_key as arriving_key,
        direct.break_kind
    from direct
    inner join {{ ref('movement_findings') }} as found on direct.movement_key = found.movement_key
    where direct.leaves_yard and found.finding != 'past_event'
    group by
        direct.onward_key,
        direct.break_kind,
        found.list,
        found.finding,
        if(
            {{ day_of_key('direct.onward_key') }} is null,
            {{ integer_division(day_of_key('direct.movement_key'), sampled_days()) }},
            direct.movement_key
        )
),

auctioned as (
    select distinct * from {{ as_one_stream('auction_sales') }}
),

broken as (
    select * from direct
    union all
    select * from ({{ broken_links('auctioned') }})
)

select distinct
    movement_key as reached_key,
    movement_key,
    cast(null as string) as break_kind,
    '' as further_route,
    cast(null as int64) as origin_key,
    cast(null as int64) as permit_head
from {{ ref('movement_findings') }}

union all

select
    broken.onward_key as reached_key,
    broken.movement_key,
    broken.break_kind,
    ',' || broken.by_way_of || cast(broken.movement_key as string) as further_route,
    movements.origin_key,
    movements.head as permit_head
from broken
inner join {{ ref('movements') }} as movements on broken.movement_key = movements.movement_key
qualify row_number() over (
    partition by broken.onward_key, broken.movement_key order by broken.by_way_of, broken.break_kind
) = 1
