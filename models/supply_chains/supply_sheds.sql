{% set chain = named_chain() + ['plant_geocode'] %}
{% set plant_year = (chain + ['species']) | join(', ') %}
{% set whole_shed = '(partition by ' ~ plant_year ~ ')' %}

with supplied as (
    select
        {{ plant_year }},
        origin_key,
        leaves_yard,
        head * origin_share as direct_head,
        0 as indirect_head
    from {{ named_deliveries() }}

    union all

    select
        {% for column in chain %}
            pools.{{ column }},
        {% endfor %}
        lots.species,
        lots.origin_key,
        lots.leaves_yard,
        0 as direct_head,
        pools.draw * lots.passable_head * lots.origin_share as indirect_head
    from ({{ second_tier_pools(named_deliveries(), chain) }}) as pools
    inner join {{ pooled_lots('origin_share > 0') }} as lots on pools.pool_key = lots.pool_key
),

placed as (
    select
        supplied.*,
        -- A gathering's place says nothing of where its animals came from.
        if(supplied.leaves_yard, null, origins.geocode) as geocode
    from supplied
    inner join {{ ref('parties') }} as origins on supplied.origin_key = origins.party_key
),

sheds as (
    select
        {{ plant_year }},
        geocode,
        coalesce({{ exact_sum('direct_head') }}, 0) as direct_head,
        coalesce({{ exact_sum('indirect_head') }}, 0) as indirect_head
    from placed
    group by {{ plant_year }}, geocode
),

shares as (
    select
        *,
        direct_head / nullif({{ from_fixed_point(
            'sum(' ~ to_fixed_point('direct_head') ~ ') over ' ~ whole_shed
        ) }}, 0) as direct_share,
        (direct_head + indirect_head) / nullif({{ from_fixed_point(
            'sum(' ~ to_fixed_point('direct_head + indirect_head') ~ ') over ' ~ whole_shed
        ) }}, 0) as share_with_indirect
    from sheds
)

select
    shares.plant_id,
    shares.plant_tax_number,
    shares.plant_name,
    shares.species,
    shares.year,
    shares.geocode,
    origin.name as city,
    origin.state,
    {{ published_head('shares.direct_head') }} as direct_head,
    {{ published_head('shares.indirect_head') }} as indirect_head,
    shares.direct_share,
    shares.share_with_indirect,
    {{ distance_km('origin', 'site') }} as distance_km
from shares
left join {{ ref('municipalities') }} as origin on shares.geocode = origin.geocode
left join {{ ref('municipalities') }} as site on shares.plant_geocode = site.geocode
