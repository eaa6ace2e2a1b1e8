with found as (
    select * from {{ ref('movement_findings') }}
    where finding != 'past_event'
),

auctioned as (
    {{ in_pools(
        '(select * from ' ~ ref('flows') ~ ' where enters_yard and ' ~ has_finding() ~ ')', 'arrival_key'
    ) }}
),

-- Who got each flagged movement's animals: its buyer, and those who bought at the auction.
received as (
    select
        movement_key,
        destination_key as party_key
    from {{ ref('movements') }}
    where {{ has_finding() }}

    union all

    select
        auctioned.movement_key,
        sold.destination_key as party_key
    from auctioned
    inner join {{ ref('yard_links') }} as links on auctioned.pool_key = links.pool_key
    inner join {{ ref('flows') }} as sold on links.departure_key = sold.departure_key
),

receivers as (
    select distinct * from {{ as_one_stream('received') }}
),

concerned as (
    select
        movements.origin_key as party_key,
        0 as tier,
        found.movement_key,
        found.entry_key,
        found.finding,
        found.kind
    from found
    inner join {{ ref('movements') }} as movements on found.movement_key = movements.movement_key
    where found.finding = 'lead'

    union all

    select
        legs.origin_key as party_key,
        0 as tier,
        passes.movement_key,
        passes.entry_key,
        passes.finding,
        passes.kind
    from {{ ref('quick_passes') }} as passes
    inner join ({{ route_permits(ref('quick_passes')) }}) as legs on passes.route = legs.route
    where legs.leg > 1

    union all

    select
        receivers.party_key,
        1 as tier,
        found.movement_key,
        found.entry_key,
        found.finding,
        found.kind
    from found
    inner join receivers on found.movement_key = receivers.movement_key
),

by_party as (
    select distinct
        party.listing_key as party,
        concerned.tier,
        concerned.movement_key,
        concerned.entry_key,
        concerned.finding,
        concerned.kind
    from {{ as_one_stream('concerned') }} as concerned
    inner join {{ ref('parties') }} as party on concerned.party_key = party.party_key
    where party.listing_key is not null
)

select
    by_party.party,
    cast(by_party.tier as int64) as tier,
    by_party.finding,
    by_party.kind,
    {% for column in [
        'species', 'permit_id', 'transport_date', 'permit_head', 'supplier_id', 'tax_number',
        'farmer', 'name', 'geocode', 'list', 'entry_id', 'entry_key', 'subject',
    ] %}
        described.{{ column }},
    {% endfor %}
    described.link_tier
from by_party
inner join {{ ref('finding_evidence') }} as described
    on by_party.movement_key = described.movement_key and by_party.entry_key = described.entry_key
-- A move between its own farms is no purchase.
where by_party.tier = 0 or by_party.party is distinct from described.listing_key
