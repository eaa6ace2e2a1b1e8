{# Stays are compared by their ratio, after adding a month so that a few days matter little. #}
{% macro stay_scale(days) -%}
    ln({{ days }} + 30)
{%- endmacro %}


{# How far stays on one farm differ from its usual one, on that scale. #}
{% macro stay_spread() %}{{ return(0.2) }}{% endmacro %}


{# A bell curve with long tails: an odd stay is unlikely, and never ruled out. #}
{% macro stay_likelihood(days, usual, spread) -%}
    {% set distance = '((' ~ stay_scale(days) ~ ' - ' ~ usual ~ ') / ' ~ spread ~ ')' -%}
    {% set term = '(1 + ' ~ distance ~ ' * ' ~ distance ~ ' / 6)' -%}
    (1000 / ({{ days }} + 30) / ({{ term }} * {{ term }} * {{ term }}))
{%- endmacro %}


{# Each row of `arrivals` under its batch's key, and again under its period's, as `pool_key`. #}
{% macro in_pools(arrivals, batch_key='batch_key') %}
    select {{ batch_key }} as pool_key, * from {{ arrivals }}
    union all
    select period_key as pool_key, * from {{ arrivals }} where period_key is not null
{% endmacro %}


{# Per departure, the weighted head of the arrivals that it is shared among. #}
{% macro inflows_from(arrivals, condition='true') %}
    select links.departure_key, {{ exact_sum('links.weight * pools.head') }} as inflow
    from {{ ref('weighted_links') }} as links
    inner join (
        {# Each kind of pool is summed up alone, since an aggregate over a union cannot spill. #}
        select batch_key as pool_key, {{ exact_sum('head * scale') }} as head
        from {{ arrivals }}
        group by batch_key
        union all
        select period_key as pool_key, {{ exact_sum('head * scale') }} as head
        from {{ arrivals }}
        where period_key is not null
        group by period_key
    ) as pools on links.pool_key = pools.pool_key
    where {{ condition }}
    group by links.departure_key
{% endmacro %}


{# The linked `arrivals`, with how many times the departures would use up each at a scale of 1. #}
{% macro claims_on(arrivals, inflows) %}
    with draws as (
        select inflows.departure_key, coalesce(departures.head / nullif(inflows.inflow, 0), 0) as draw
        from {{ inflows }} as inflows
        inner join {{ ref('batches') }} as departures on inflows.departure_key = departures.batch_key
        where not departures.is_arrival
    ),

    claims as (
        select links.pool_key, {{ exact_sum('least(links.weight * draws.draw, 1e12)') }} as claimed
        from {{ ref('weighted_links') }} as links
        inner join draws on links.departure_key = draws.departure_key
        group by links.pool_key
    )

    select
        arrivals.*,
        coalesce(of_day.claimed, 0) + coalesce(of_period.claimed, 0) as claimed
    from {{ arrivals }} as arrivals
    left join claims as of_day on arrivals.batch_key = of_day.pool_key
    left join claims as of_period on arrivals.period_key = of_period.pool_key
    where of_day.pool_key is not null or of_period.pool_key is not null
{% endmacro %}
