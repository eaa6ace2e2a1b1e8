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

exposed_head as (
    select
        findings.plant_key,
        findings.species,
        findings.year,
        findings.tier,
        listed.lists,
        listed.headline_lists,
        {{ exact_sum('findings.head') }} as head
    from {{ counted_exposures() }} as findings
    inner join {{ ref('listed_permits') }} as listed on findings.movement_key = listed.movement_key
    group by 1, 2, 3, 4, 5, 6
),

lasting_cases as (
    select
        plant_key,
        species,
        {{ all_years() }} as year,
        tier,
        lead_kind,
        bit_or(lasting_lists) as lists
    from {{ ref('plant_cases') }}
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
        {{ plant_year }},
        tier,
        lists,
        headline_lists as other_lists,
        head as amount
    from exposed_head

    union all

    select
        'exposed twice' as tally,
        {{ plant_year }},
        2 as tier,
        lists,
        direct_lists as other_lists,
        head as amount
    from {{ ref('twice_exposed_head') }}

    union all

    {% for cases in [ref('plant_cases'), 'lasting_cases'] %}
        select
            if(lead_kind is null, 'suppliers', 'leads') as tally,
            {{ plant_year }},
            -- A pass-through shows at any depth.
            if(lead_kind = 'pass_through', 1, tier) as tier,
            lists,
            0 as other_lists,
            count(*) as amount
        from {{ cases }}
        group by 1, 2, 3, 4, 5, 6

        union all
    {% endfor %}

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
