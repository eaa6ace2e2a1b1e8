{#
    The pools of arrivals that tier 2 of the `deliveries` draws on, for each value of `chain`. A lot
    of the pool passes on its `passable_head` times the `draw` of each of those rows.

    This follows the same links as `next_tier`, but has no ceilings or routes. So it needs no row
    per chain and lot, and suits totals that are coarser than a supplier.
    Only the pools that have a lot which meets `condition` are looked for.
#}
{% macro second_tier_pools(deliveries, chain, condition='true') %}
    {% set from_farms = '(select * from ' ~ deliveries ~ ' where not leaves_yard)' %}
    {% set to_yards = 'leaves_yard' if condition == 'true' else leaves_yard_with(condition) %}
    {% set from_yards %}(
        select
            {% for column in chain %}pools.{{ column }}, {% endfor %}
            lots.departure_key,
            lots.inflow,
            lots.passable_head * pools.draw as head
        from ({{ pools_behind(from_farms, ref('weighted_links'), chain, to_yards) }}) as pools
        inner join {{ as_one_stream(pooled_lots(to_yards)) }} as lots on pools.pool_key = lots.pool_key
    ){% endset %}
    {{ pools_behind(from_farms, ref('weighted_links'), chain, condition) }}
    union all
    {{ pools_behind(from_yards, ref('yard_links'), chain, condition) }}
{% endmacro %}


{% macro pools_behind(lots, links, chain, condition) %}
    select
        {% for column in chain %}departures.{{ column }}, {% endfor %}
        links.pool_key,
        least(links.weight * departures.draw, 1e12) as draw
    from (
        select
            {{ chain | join(', ') }},
            departure_key,
            coalesce({{ exact_sum('head') }} / nullif(min(inflow), 0), 0) as draw
        from {{ lots }}
        where departure_key is not null
        group by {{ chain | join(', ') }}, departure_key
    ) as departures
    inner join {{ links }} as links on departures.departure_key = links.departure_key
    {% if condition != 'true' -%}
        where links.pool_key in (select pool_key from {{ pooled_lots(condition) }})
    {%- endif %}
{% endmacro %}


{# The linked lots that meet `condition`, under each `pool_key` that they belong to. #}
{% macro pooled_lots(condition) -%}
    ({{ in_pools(
        '(select * from ' ~ ref('flows') ~ ' where arrival_key is not null and ' ~ condition ~ ')',
        'arrival_key'
    ) }})
{%- endmacro %}


{# The first tier with its plant's names. A view that groups by them all can be filtered by any. #}
{% macro named_deliveries() -%}
    (
        select {{ plant_columns('plant') }}, plant.geocode as plant_geocode, deliveries.*
        from {{ ref('deliveries') }} as deliveries
        inner join {{ ref('parties') }} as plant on deliveries.plant_key = plant.party_key
        where deliveries.origin_share > 0 and {{ inputs_agree('supply_chains') }}
    )
{%- endmacro %}


{% macro named_chain() %}
    {{ return(['plant_id', 'plant_tax_number', 'plant_name', 'year']) }}
{% endmacro %}
