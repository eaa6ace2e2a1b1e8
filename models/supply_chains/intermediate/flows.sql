with explained as (
    {{ inflows_from(ref('passable_arrivals'), 'links.in_yard') }}
),

unlinked as (
    select batches.batch_key
    from {{ ref('batches') }} as batches
    left join {{ ref('inflows') }} as inflows on batches.batch_key = inflows.departure_key
    where not batches.is_arrival and batches.follows_arrivals and inflows.departure_key is null
),

joined as (
    select
        lots.*,
        inflows.inflow,
        arrivals.period_key,
        lots.head * arrivals.scale as passable_head,
        coalesce(arrivals.passed_share, 0) as passed_share,
        inflows.departure_key is not null as has_links,
        unlinked.batch_key is not null as follows_arrivals,
        round(1 - coalesce(explained.inflow / nullif(inflows.inflow, 0), 0), 9) as unexplained_share
    from {{ ref('lots') }} as lots
    left join {{ ref('inflows') }} as inflows on lots.departure_key = inflows.departure_key
    left join {{ ref('passable_arrivals') }} as arrivals on lots.arrival_key = arrivals.batch_key
    left join unlinked on lots.departure_key = unlinked.batch_key
    left join explained on lots.departure_key = explained.departure_key
)

select
    movement_key,
    place,
    species,
    year,
    day_number,
    origin_key,
    destination_key,
    origin_herd,
    destination_herd,
    permit_head,
    kept_head,
    head,
    head_at_most,
    leaves_yard,
    enters_yard,
    is_delivery,
    inflow,
    period_key,
    passable_head,
    passed_share,
    follows_arrivals,
    if(has_links, departure_key, null) as departure_key,
    if(passable_head is null, null, arrival_key) as arrival_key,
    if(leaves_yard, unexplained_share, 1) as origin_share,
    -- Loose ages leave a little unaccounted for at any auction. More means missing permits.
    leaves_yard and (not has_links or 4 * head * unexplained_share >= kept_head) as lacks_sellers
from joined
{{ preferably_ordered_by('enters_yard, arrival_key') }}
