{{ config(alias='covered') }}

-- Only the states' borders are known, so a load of less may lack part of any property.
with covered_states as (
    select
        coverage.layer,
        coverage.covers_from,
        coverage.covers_until,
        states.state
    from {{ ref('geo_coverage') }} as coverage
    cross join {{ ref('states') }} as states
    where
        coverage.layer not in ('car', 'clearing_permits')
        and coverage.area in ('BR', states.state)
),

reached_states as (
    select
        car_code,
        state,
        true as is_own
    from {{ ref('geo_properties') }}
    where hectares is not null

    union all

    select
        car_code,
        state,
        false as is_own
    from {{ ref('geo_near_states') }}
),

by_state as (
    select
        reached.car_code,
        reached.state,
        reached.is_own,
        areas.layer,
        min(areas.covers_from) as covers_from,
        max(areas.covers_until) as covers_until
    from {{ as_one_stream('reached_states') }} as reached
    inner join covered_states as areas on reached.state = areas.state
    group by reached.car_code, reached.state, reached.is_own, areas.layer
),

neighbours as (
    select
        car_code,
        count(*) as states
    from {{ ref('geo_near_states') }}
    group by car_code
)

select
    by_state.car_code,
    by_state.layer,
    max(by_state.covers_from) as covers_from,
    if(count(by_state.covers_until) = count(*), min(by_state.covers_until), null) as covers_until
from by_state
left join neighbours on by_state.car_code = neighbours.car_code
group by by_state.car_code, by_state.layer
having
    {{ any_true('by_state.is_own') }}
    and (count(*) = 1 or coalesce(max(by_state.covers_from) <= min(by_state.covers_until), true))
    -- A state's list of embargoes has no part in another state that could be loaded.
    and (
        by_state.layer in ({{ text_list(embargo_lists() | list) }})
        or count(*) > coalesce(min(neighbours.states), 0)
    )
