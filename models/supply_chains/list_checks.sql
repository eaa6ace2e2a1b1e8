{% set findings -%}
    (
        select * replace (coalesce(species, '') as species, coalesce(year, 0) as year)
        from {{ ref('plant_findings') }}
    )
{%- endset %}
{# The movement of a lot that no list can speak for, and null for all others. #}
{% set unchecked -%}
    if(
        origins.listing_key is null or lots.day_number is null or lots.lacks_sellers,
        lots.movement_key,
        null
    )
{%- endset %}

with pool_days as (
    select
        lots.pool_key,
        {{ unchecked }} as unchecked_movement,
        min(lots.day_number) as first_day,
        max(lots.day_number) as last_day
    from {{ as_one_stream(pooled_lots('origin_share > 0')) }} as lots
    inner join {{ ref('parties') }} as origins on lots.origin_key = origins.party_key
    group by 1, 2
),

-- A lot out of a yard stands for its sellers' lots.
yard_days as (
    select
        links.departure_key,
        pool_days.unchecked_movement,
        min(pool_days.first_day) as first_day,
        max(pool_days.last_day) as last_day
    from {{ ref('yard_links') }} as links
    inner join pool_days on links.pool_key = pool_days.pool_key
    group by 1, 2
),

arrival_days as (
    select * from pool_days

    union all

    select
        lots.pool_key,
        yard_days.unchecked_movement,
        yard_days.first_day,
        yard_days.last_day
    from {{ pooled_lots('leaves_yard') }} as lots
    inner join yard_days on lots.departure_key = yard_days.departure_key
),

departure_days as (
    select
        links.departure_key,
        arrival_days.unchecked_movement,
        min(arrival_days.first_day) as first_day,
        max(arrival_days.last_day) as last_day
    from {{ ref('weighted_links') }} as links
    inner join {{ as_one_stream('arrival_days') }} as arrival_days
        on links.pool_key = arrival_days.pool_key
    where
        not links.in_yard
        and links.departure_key in (select lots.departure_key from {{ ref('deliveries') }} as lots)
    group by 1, 2
),

reached as (
    select
        lots.plant_key,
        lots.year,
        lots.species,
        1 as tier,
        {{ unchecked }} as unchecked_movement,
        min(lots.day_number) as first_day,
        max(lots.day_number) as last_day
    from {{ ref('deliveries') }} as lots
    inner join {{ ref('parties') }} as origins on lots.origin_key = origins.party_key
    where lots.origin_share > 0
    group by 1, 2, 3, 4, 5

    union all

    select
        lots.plant_key,
        lots.year,
        lots.species,
        2 as tier,
        departure_days.unchecked_movement,
        min(departure_days.first_day) as first_day,
        max(departure_days.last_day) as last_day
    from {{ ref('deliveries') }} as lots
    inner join departure_days on lots.departure_key = departure_days.departure_key
    group by 1, 2, 3, 4, 5
),

supplied as (
    select
        plant_key,
        cast(tier as int64) as tier,
        coalesce(species, '') as species,
        coalesce(year, 0) as year,
        min(first_day) as first_day,
        max(last_day) as last_day,
        count(unchecked_movement) as unchecked_permits,
        -- All the other permits count as one: the checks ask only whether there are any.
        count(*) as permits
    from reached
    group by 1, 2, 3, 4
),

totals as (
    {{ with_facts_to_check(
        'supplied', findings, by='plant_key, species, year, tier', leads_by='plant_key, species, year'
    ) }}
),

checks as (
    {{ check_lists('totals') }}
)

select
    {{ plant_columns('plant') }},
    nullif(checks.species, '') as species,
    nullif(checks.year, 0) as year,
    checks.tier,
    checks.list,
    checks.title,
    checks.subject,
    checks.covers_from,
    checks.covers_until,
    checks.status,
    checks.reason,
    checks.result,
    checks.open_leads,
    checks.unchecked_permits
from checks
inner join {{ ref('parties') }} as plant on checks.plant_key = plant.party_key
