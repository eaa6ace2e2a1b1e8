{# Three farms, with gatherings before, between and after them. #}
{% set steps = 7 %}

with exposed as (
    select
        found.movement_key,
        {{ sorted_words('found.entry_key') }} as entries
    from {{ ref('movement_findings') }} as found
    where found.finding = 'exposure'
    group by found.movement_key
),

links as (
    select
        pool_key,
        departure_key
    from {{ ref('weighted_links') }}
    where not in_yard and longest_stay <= {{ pass_through_days() }}

    union all

    select
        pool_key,
        departure_key
    from {{ ref('yard_links') }}
),

-- `since` is the last day on which the lot's animals may have left an exposed seller.
step_0 as (
    select
        flows.movement_key,
        flows.arrival_key,
        flows.period_key,
        flows.day_number as since
    from {{ ref('flows') }} as flows
    inner join exposed on flows.movement_key = exposed.movement_key
    where not flows.leaves_yard
),

{% for step in range(steps) %}
    pools_{{ step }} as ({{ row_per_number('step_' ~ step, 1, 2, 'pool') }}),

    departures_{{ step }} as (
        select
            links.departure_key,
            max(pools.since) as since
        from links
        inner join pools_{{ step }} as pools
            on links.pool_key = if(pools.pool = 1, pools.arrival_key, pools.period_key)
        group by links.departure_key
    ),

    step_{{ step + 1 }} as (
        select
            flows.movement_key,
            flows.arrival_key,
            flows.period_key,
            departures.since
        from {{ ref('flows') }} as flows
        inner join departures_{{ step }} as departures
            on flows.departure_key = departures.departure_key
        where flows.day_number - departures.since <= {{ pass_through_days() }}
    ),
{% endfor %}

suspects as (
    {% for step in range(steps + 1) %}
        select
            movement_key,
            {{ step > 0 }} as carries_on
        from step_{{ step }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    suspects.movement_key,
    {{ any_true('suspects.carries_on') }} as carries_on,
    min(cast(movements.origin_key as string) || ' ' || exposed.entries || ';') as listed_as
from {{ as_one_stream('suspects') }} as suspects
inner join {{ ref('movements') }} as movements on suspects.movement_key = movements.movement_key
left join exposed on suspects.movement_key = exposed.movement_key
group by suspects.movement_key
