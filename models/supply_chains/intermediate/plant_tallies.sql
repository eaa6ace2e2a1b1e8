{% set plant_year = 'plant_key, species, coalesce(year, 0) as year' %}
{% set no_text, no_key = 'cast(null as string)', 'cast(null as int64)' %}
{% set not_a_guess = no_key ~ ' as movement_key, ' ~ no_text ~ ' as route' %}

with by_day as (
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
        string_agg(lists.list, ' ' order by lists.list) as lists
    from (select distinct checkable_day from by_day) as sale_days
    cross join {{ ref('checkable_lists') }} as lists
    where lists.list != 'owners' and lists.obstacle is null and {{ list_gap('lists', day, day) }} is null
    group by sale_days.checkable_day
),

listed_permits as (
    select
        movement_key,
        string_agg(distinct list, ' ' order by list) as lists,
        string_agg(distinct headline_list, ' ' order by headline_list) as headline_lists
    from (
        select
            movement_key,
            list,
            if({{ is_headline('kind') }}, list, null) as headline_list
        from {{ ref('movement_findings') }}
        where finding = 'exposure'
    )
    group by movement_key
),

exposed_permits as (
    select distinct
        plant_key,
        species,
        year,
        tier,
        origin_key,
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

break_kinds as (
    select distinct break_kind as kind from {{ ref('flagged_movements') }}
    where break_kind is not null
),

findings as (
    select
        plant_findings.*,
        break_kinds.kind is not null as is_guess
    from {{ ref('plant_findings') }} as plant_findings
    left join break_kinds on plant_findings.kind = break_kinds.kind
),

exposed_pools as (
    {{ second_tier_pools('exposed_deliveries', ['plant_key', 'year', 'direct_lists']) }}
),

tallies as (
    select
        'delivered' as tally,
        {{ plant_year }},
        1 as tier,
        {{ no_key }} as origin_key,
        {{ no_text }} as kind,
        covered_days.lists,
        {{ no_text }} as headline_lists,
        {{ no_text }} as direct_lists,
        by_day.head,
        {{ not_a_guess }}
    from by_day
    left join covered_days using (checkable_day)

    union all

    select
        'exposure' as tally,
        {{ plant_year }},
        exposed_permits.tier,
        exposed_permits.origin_key,
        {{ no_text }} as kind,
        listed_permits.lists,
        listed_permits.headline_lists,
        {{ no_text }} as direct_lists,
        exposed_permits.head,
        {{ not_a_guess }}
    from exposed_permits
    inner join listed_permits using (movement_key)

    union all

    select
        'both tiers' as tally,
        exposed_pools.plant_key,
        lots.species,
        coalesce(exposed_pools.year, 0) as year,
        2 as tier,
        {{ no_key }} as origin_key,
        {{ no_text }} as kind,
        listed_permits.lists,
        {{ no_text }} as headline_lists,
        exposed_pools.direct_lists,
        exposed_pools.draw * lots.passable_head as head,
        {{ not_a_guess }}
    from exposed_pools
    inner join {{ pooled_lots('not leaves_yard and ' ~ has_finding('exposure')) }} as lots
        on exposed_pools.pool_key = lots.pool_key
    inner join listed_permits on lots.movement_key = listed_permits.movement_key

    union all

    select
        'lead' as tally,
        {{ plant_year }},
        tier,
        origin_key,
        kind,
        list as lists,
        {{ no_text }} as headline_lists,
        {{ no_text }} as direct_lists,
        null as head,
        {{ not_a_guess }}
    from findings
    where finding = 'lead' and not is_guess

    union all

    -- A lead across a break lapses when the ranking's row reaches that permit in another way.
    select
        'guess' as tally,
        {{ plant_year }},
        tier,
        origin_key,
        if(is_guess, kind, null) as kind,
        list as lists,
        {{ no_text }} as headline_lists,
        {{ no_text }} as direct_lists,
        null as head,
        movement_key,
        if(is_guess, route, '') as route
    from findings
    where
        kind != 'pass_through'
        and movement_key in (select guesses.movement_key from findings as guesses where guesses.is_guess)
)

select
    tally,
    plant_key,
    species,
    year,
    tier,
    origin_key,
    kind,
    lists,
    headline_lists,
    direct_lists,
    movement_key,
    min(route) as route,
    {{ exact_sum('head') }} as head
from tallies
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
