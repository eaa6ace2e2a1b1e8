{% set is_exposed = has_finding('exposure') %}

with lots as (
    select * from {{ ref('quick_second_tier') }}
    where {{ is_exposed }}

    union all

    select * from {{ ref('quick_third_tier') }}
    where {{ is_exposed }}

    union all

    {{ quick_tier(ref('quick_third_tier'), is_exposed) }}
),

candidates as (
    select * from ({{ findings_in('(' ~ tier_movements('lots', ['plant_key', 'year']) ~ ')') }})
    where finding = 'exposure'
),

-- The farms that sent the animals on, the listed one first. An auction is none of them.
senders as (
    select
        legs.route,
        legs.leg,
        legs.movement_key,
        sender.listing_key,
        count(*) over (partition by legs.route, sender.listing_key) as farms_of_owner,
        first_value(sender.listing_key) over (partition by legs.route order by legs.leg) as seller
    from (
        select * from ({{ route_legs('candidates') }})
        qualify not coalesce(lag(is_gathering) over (partition by route order by leg), false)
    ) as legs
    inner join {{ ref('parties') }} as sender on legs.origin_key = sender.party_key
),

stops as (
    select
        candidates.*,
        senders.leg,
        own.place as seller_place,
        senders.listing_key is not null and senders.farms_of_owner > 1 as repeats_owner,
        {{ any_true('senders.listing_key = senders.seller or at_stop.entry_key = own.entry_key') }}
        over (partition by candidates.route, candidates.entry_key, senders.leg) as is_sellers,
        at_stop.entry_key as stop_entry_key,
        at_stop.place as stop_place
    from candidates
    inner join {{ ref('movement_findings') }} as own
        on candidates.movement_key = own.movement_key and candidates.entry_key = own.entry_key
    inner join senders on candidates.route = senders.route
    left join {{ ref('movement_findings') }} as at_stop
        on
            senders.movement_key = at_stop.movement_key
            and candidates.list = at_stop.list
            and at_stop.finding = 'exposure'
    where senders.leg > 1
),

judged as (
    select
        *,
        coalesce(is_sellers, false) or repeats_owner as has_one_owner,
        -- A sanction lists every farm of its owner. An embargo covers one area, so the owner's other
        -- farm counts as unlisted, provided that the area may be on the farm that the animals left.
        case
            when subject != 'environment' then stop_entry_key is not null
            when is_sellers then seller_place = 'elsewhere'
            else coalesce(stop_place != 'elsewhere', false)
        end as is_listed_too
    from stops
)

select
    * except (
        leg, seller_place, repeats_owner, is_sellers, stop_entry_key, stop_place, has_one_owner,
        is_listed_too
    ) replace (
        'lead' as finding,
        'pass_through' as kind,
        {{ any_true('has_one_owner') }} over (partition by route, entry_key) as same_owner
    )
from judged
qualify
    not {{ any_true('is_listed_too') }} over (partition by route, entry_key)
    and row_number() over (partition by route, entry_key order by leg, stop_entry_key) = 1
