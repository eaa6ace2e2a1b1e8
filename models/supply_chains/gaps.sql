{% set gaps = {
    'origin not identified': 'movements.origin_holding_id is null',
    'origin has no valid tax number': 'origins.listing_key is null',
    'destination not identified': 'movements.destination_holding_id is null',
    'no date': 'movements.transport_date is null',
    'no species': 'movements.species is null',
    'no head count': 'movements.head is null',
} %}

with flagged as (
    select
        movements.species,
        movements.transport_year as year,
        movements.head,
        {% for condition in gaps.values() %}
            {{ condition }} as has_gap_{{ loop.index }},
        {% endfor %}
        if(movements.ends_chain, movements.destination_holding_id, null) as plant_id
    from {{ ref('movements') }} as movements
    inner join {{ ref('parties') }} as origins on movements.origin_key = origins.party_key
    where {{ gaps.values() | join(' or ') }}
),

-- The same owner in the same municipality, where a missing code leaves open whether it is one farm.
other_names as (
    select
        sellers.party_key,
        min({{ day_number('buyers.first_movement_on') }}) as since
    from {{ ref('parties') }} as sellers
    inner join {{ ref('parties') }} as buyers
        on sellers.tax_number = buyers.tax_number and sellers.geocode = buyers.geocode
    inner join {{ ref('sites') }} as sites on buyers.party_key = sites.party_key
    where
        sellers.party_key != buyers.party_key
        and sellers.holding_id is not null
        and sites.buys
        and (sellers.identified_by != 'code' or buyers.identified_by is distinct from 'code')
    group by sellers.party_key
),

-- Animals that cannot be followed further back, although the permits hint at an earlier farm.
breaks as (
    select
        flows.movement_key,
        flows.species,
        flows.year,
        if(flows.is_delivery, flows.destination_key, null) as plant_key,
        flows.head * flows.origin_share as head,
        case
            when flows.leaves_yard then 'no seller on record'
            when sites.is_shared_code then 'code shared by many owners'
            when flows.day_number >= other_names.since then 'arrivals under another name'
            when flows.follows_arrivals then 'no arrival fits by sex or age'
        end as gap
    from {{ ref('flows') }} as flows
    inner join {{ ref('sites') }} as sites on flows.origin_key = sites.party_key
    left join other_names on flows.origin_key = other_names.party_key
    where if(flows.leaves_yard, flows.lacks_sellers, flows.departure_key is null)
),

sent_back as (
    select
        movement_key,
        species,
        transport_year as year,
        destination_key as plant_key,
        returned_head as head,
        'sent back' as gap
    from {{ ref('movements') }}
    where ends_chain and returned_head > 0

    union all

    select
        movement_key,
        species,
        year,
        destination_key as plant_key,
        head * passed_share as head,
        'sent back' as gap
    from {{ ref('flows') }}
    where is_delivery and passed_share > 0
),

broken_lots as (
    select * from breaks
    union all
    select * from sent_back
),

broken_permits as (
    select
        plants.holding_id as plant_id,
        lots.species,
        lots.year,
        lots.gap,
        {{ exact_sum('lots.head') }} as head
    from {{ as_one_stream('broken_lots') }} as lots
    left join {{ ref('parties') }} as plants on lots.plant_key = plants.party_key
    where lots.gap is not null
    group by lots.movement_key, plants.holding_id, lots.species, lots.year, lots.gap
),

left_out as (
    select
        permits.num_animals as head,
        permits.transport_year as year,
        {{ species_key('permits.species') }} as species,
        if(
            {{ is_counted('permits.info_status') }},
            'within one holding',
            lower(permits.info_status)
        ) as gap
    from {{ supply_chain_permits() }} as permits
    left join {{ ref('movements') }} as movements on permits.id = movements.permit_id
    where movements.permit_id is null
),

gaps as (
    {% for gap in gaps %}
        select
            plant_id,
            species,
            year,
            '{{ gap }}' as gap,
            head
        from flagged
        where has_gap_{{ loop.index }}

        union all
    {% endfor %}

    select * from broken_permits

    union all

    select
        null as plant_id,
        species,
        year,
        gap,
        head
    from left_out
)

select
    plant_id,
    species,
    year,
    gap,
    cast(round(coalesce({{ exact_sum('head') }}, 0)) as int64) as head,
    count(*) as permits
from gaps
group by plant_id, species, year, gap
