{% set grain = [
    'plant_key', 'year', 'species', 'tier', 'movement_key', 'origin_key', 'permit_head',
    'destination_herd', 'entry_key', 'list', 'subject', 'link_tier',
] %}

with candidates as (
    select * from {{ ref('quick_exposures') }}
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
        candidates.route,
        candidates.entry_key,
        candidates.subject,
        candidates.place as seller_place,
        senders.listing_key is not null and senders.farms_of_owner > 1 as repeats_owner,
        {{ any_true(
            'senders.listing_key = senders.seller or at_stop.entry_key = candidates.entry_key'
        ) }} over (partition by candidates.route, candidates.entry_key, senders.leg) as is_sellers,
        at_stop.entry_key as stop_entry_key,
        at_stop.place as stop_place
    from candidates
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
        route,
        entry_key,
        coalesce(is_sellers, false) or repeats_owner as has_one_owner,
        -- A sanction lists every farm of its owner. An embargo covers one area, so the owner's
        -- other farm counts as unlisted, if the area may be on the farm that the animals left.
        case
            when subject != 'environment' then stop_entry_key is not null
            when is_sellers then seller_place = 'elsewhere' and stop_entry_key is not null
            else coalesce(stop_place != 'elsewhere', false)
        end as is_listed_too
    from stops
),

passes as (
    select
        route,
        entry_key,
        {{ any_true('has_one_owner') }} as same_owner
    from judged
    group by route, entry_key
    having not {{ any_true('is_listed_too') }}
),

-- The routes that pass are added up, and the quickest of them is shown.
merged as (
    select
        {% for column in grain %}
            candidates.{{ column }},
        {% endfor %}
        min(candidates.route) as route,
        {{ exact_sum('candidates.head') }} as head,
        cast(if(
            sum(candidates.head_at_most) > candidates.permit_head,
            candidates.permit_head,
            if(count(candidates.head_at_most) = count(*), sum(candidates.head_at_most), null)
        ) as int64) as head_at_most,
        cast(sum(candidates.herd_at_most) as int64) as herd_at_most,
        {{ any_true('candidates.through_gathering') }} as through_gathering,
        {{ any_true('candidates.changes_owner') }} as changes_owner,
        min(candidates.route) = min(if(passes.same_owner, candidates.route, 'none')) as same_owner
    from candidates
    inner join passes on candidates.route = passes.route and candidates.entry_key = passes.entry_key
    group by candidates.{{ grain | join(', candidates.') }}
),

leads as (
    select
        *,
        'lead' as finding,
        'pass_through' as kind,
        false as is_gathering
    from merged
)

{{ finding_rows('leads', ['plant_key', 'year'], 'same_owner') }}
