{{ config(alias='coverage') }}

{% set box = ['west', 'south', 'east', 'north'] %}
{% set shared = ['loaded_area', 'source_file', 'release_date', 'states', 'fault'] %}
{% set of_shapes = shared + box + ['was_repaired', 'shape_fault'] %}

with loaded_rows as (
    select * from ({{ layer_rows(
        ['layer', 'is_counted', 'kind', 'category', 'year', 'earliest_on', 'observed_on'] + of_shapes
    ) }})
    {{ union_by_name() }}
    select 'car' as layer, true as is_counted, {{ of_shapes | join(', ') }}
    from {{ ref('stg_car__properties') }}
    {{ union_by_name() }}
    select 'clearing_permits' as layer, true as is_counted, {{ shared | join(', ') }}
    from {{ ref('stg_clearing_permits__permits') }}
),

by_states as (
    select
        layer,
        loaded_area,
        states,
        min(source_file) as source_file,
        max(release_date) as loaded_on,
        min(west) as west,
        min(south) as south,
        max(east) as east,
        max(north) as north,
        countif(is_counted and coalesce(shape_fault, fault) is null) as features,
        countif(is_counted and was_repaired) as repaired,
        countif(is_counted and coalesce(shape_fault, fault) is not null) as rejected,
        min(if(kind in ('clearing', 'degradation'), earliest_on, null)) as covers_from,
        max(case
            when layer != 'prodes' then observed_on
            when category != 'residual' then {{ date_from_parts('year', 7, 31) }}
        end) as covers_until
    from loaded_rows
    group by layer, loaded_area, states
),

written_states as (
    select
        by_states.layer,
        by_states.loaded_area,
        {{ name_key('written') }} as written_state
    from by_states
    cross join {{ unnest_in_order(regexp_groups('by_states.states', '([^,;/]+)'), 'written') }}
),

named_states as (
    select
        layer,
        loaded_area,
        string_agg(state, ',' order by state) as states
    from (
        select distinct
            written_states.layer,
            written_states.loaded_area,
            states.state
        from written_states
        inner join {{ ref('states') }} as states
            on written_states.written_state in (states.state, {{ name_key('states.name') }})
    ) as named
    group by layer, loaded_area
),

loads as (
    select
        layer,
        loaded_area,
        if(loaded_area like 'file-%', 'extent', loaded_area) as area,
        min(source_file) as source_file,
        max(loaded_on) as loaded_on,
        min(west) as west,
        min(south) as south,
        max(east) as east,
        max(north) as north,
        {% for name in ['features', 'repaired', 'rejected'] -%}
            cast(coalesce(sum({{ name }}), 0) as int64) as {{ name }},
        {% endfor -%}
        min(covers_from) as covers_from,
        max(covers_until) as covers_until
    from by_states
    group by layer, loaded_area
),

states as (
    select
        state,
        written
    from {{ ref('states') }}
    cross join unnest([state, code]) as written
)

select
    loads.*,
    states.state,
    named_states.states as states_named,
    if(length(loads.area) = 7, loads.area, null) as geocode
from loads
left join named_states
    on loads.layer = named_states.layer and loads.loaded_area = named_states.loaded_area
left join states on substr(loads.area, 1, 2) = states.written
