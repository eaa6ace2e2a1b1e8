{% set plant_year = 'plant_key, species, year' %}

with bits as ({{ list_bits() }}),

by_day as (
    select
        lots.plant_key,
        lots.species,
        lots.year,
        -- No list can speak for a seller who is unknown, or who has no valid tax number.
        if(lots.leaves_yard or origins.listing_key is null, null, lots.day_number) as checkable_day,
        {{ exact_sum('lots.head * lots.origin_share') }} as head
    from {{ ref('deliveries') }} as lots
    inner join {{ ref('parties') }} as origins on lots.origin_key = origins.party_key
    where lots.origin_share > 0
    group by 1, 2, 3, 4
),

covered_days as (
    {% set day = date_of_day('sale_days.checkable_day') %}
    select
        sale_days.checkable_day,
        bit_or(bits.list_bit) as lists
    from (select distinct checkable_day from by_day) as sale_days
    cross join bits
    where bits.obstacle is null and {{ list_gap('bits', day, day) }} is null
    group by 1
),

listed_permits as (
    select
        exposures.movement_key,
        bit_or(bits.list_bit) as lists,
        bit_or(if({{ is_headline('exposures.kind') }}, bits.list_bit, 0)) as headline_lists
    from {{ ref('movement_findings') }} as exposures
    inner join bits on exposures.list = bits.list
    where exposures.finding = 'exposure'
    group by 1
),

exposed_permits as (
    select distinct
        {{ plant_year }},
        tier,
        movement_key,
        head
    from {{ ref('plant_findings') }}
    where finding = 'exposure'
),

exposed_deliveries as (
    select
        lots.*,
        listed_permits.lists as direct_lists
    from {{ ref('deliveries') }} as lots
    inner join listed_permits on lots.movement_key = listed_permits.movement_key
    where not lots.leaves_yard
),

exposed_pools as (
    {{ second_tier_pools('exposed_deliveries', ['plant_key', 'year', 'direct_lists']) }}
),

guesses as (
    select
        plant_key,
        tier,
        movement_key,
        route
    from {{ ref('plant_findings') }}
    where kind in (select flagged.break_kind from {{ ref('flagged_movements') }} as flagged)
),

-- Over all years, a lead across a break lapses if another year reaches that permit more surely.
lapsed_guesses as (
    select distinct guesses.*
    from guesses
    inner join {{ ref('plant_findings') }} as rivals
        on
            guesses.plant_key = rivals.plant_key
            and guesses.tier = rivals.tier
            and guesses.movement_key = rivals.movement_key
    left join guesses as other_guesses
        on rivals.route = other_guesses.route and rivals.tier = other_guesses.tier
    where
        rivals.kind != 'pass_through'
        and (other_guesses.route is null or rivals.route < guesses.route)
),

by_year as (
    select
        findings.plant_key,
        findings.species,
        findings.year,
        findings.tier,
        findings.origin_key,
        if(findings.finding = 'lead', findings.kind, null) as lead_kind,
        bit_or(bits.list_bit) as lists,
        bit_or(if(lapsed_guesses.route is null, bits.list_bit, 0)) as lasting_lists
    from {{ ref('plant_findings') }} as findings
    inner join bits on findings.list = bits.list
    left join lapsed_guesses
        on
            findings.movement_key = lapsed_guesses.movement_key
            and findings.tier = lapsed_guesses.tier
            and findings.route = lapsed_guesses.route
            and findings.kind != 'pass_through'
    where findings.finding != 'past_event'
    group by 1, 2, 3, 4, 5, 6
),

cases as (
    select
        {{ plant_year }},
        tier,
        lead_kind,
        lists
    from by_year

    union all

    select
        plant_key,
        species,
        {{ all_years() }} as year,
        tier,
        lead_kind,
        bit_or(lasting_lists) as lists
    from by_year
    group by plant_key, species, tier, lead_kind, origin_key  -- noqa: AM06
),

tallies as (
    select
        'delivered' as tally,
        by_day.plant_key,
        by_day.species,
        by_day.year,
        1 as tier,
        coalesce(covered_days.lists, 0) as lists,
        0 as other_lists,
        by_day.head as amount
    from by_day
    left join covered_days on by_day.checkable_day = covered_days.checkable_day

    union all

    select
        'exposed' as tally,
        exposed_permits.plant_key,
        exposed_permits.species,
        exposed_permits.year,
        exposed_permits.tier,
        listed_permits.lists,
        listed_permits.headline_lists as other_lists,
        exposed_permits.head as amount
    from exposed_permits
    inner join listed_permits on exposed_permits.movement_key = listed_permits.movement_key

    union all

    select
        'exposed twice' as tally,
        exposed_pools.plant_key,
        lots.species,
        exposed_pools.year,
        2 as tier,
        listed_permits.lists,
        exposed_pools.direct_lists as other_lists,
        exposed_pools.draw * lots.passable_head as amount
    from exposed_pools
    inner join {{ pooled_lots('not leaves_yard and ' ~ has_finding('exposure')) }} as lots
        on exposed_pools.pool_key = lots.pool_key
    inner join listed_permits on lots.movement_key = listed_permits.movement_key

    union all

    select
        if(lead_kind is null, 'suppliers', 'leads') as tally,
        {{ plant_year }},
        -- A pass-through shows at any depth.
        if(lead_kind = 'pass_through', 1, tier) as tier,
        lists,
        0 as other_lists,
        count(*) as amount
    from cases
    group by 1, 2, 3, 4, 5, 6

    union all

    select
        'no plant' as tally,
        null as plant_key,
        species,
        transport_year as year,
        1 as tier,
        0 as lists,
        0 as other_lists,
        head as amount
    from {{ ref('movements') }}
    where ends_chain and destination_holding_id is null
)

select
    tally,
    plant_key,
    species,
    coalesce(year, 0) as year,
    tier,
    lists,
    other_lists,
    {{ exact_sum('amount') }} as amount
from tallies
group by 1, 2, 3, 4, 5, 6, 7
