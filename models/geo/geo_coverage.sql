{{ config(alias='coverage') }}

{% set box = ['west', 'south', 'east', 'north'] %}
{% set shared = ['loaded_area', 'source_file', 'release_date', 'fault'] %}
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

loads as (
    select
        layer,
        loaded_area,
        if(loaded_area like 'file-%', 'unstated', loaded_area) as area,
        min(source_file) as source_file,
        max(release_date) as loaded_on,
        min(west) as west,
        min(south) as south,
        max(east) as east,
        max(north) as north,
        cast(countif(is_counted and coalesce(shape_fault, fault) is null) as int64) as features,
        cast(coalesce(countif(is_counted and was_repaired), 0) as int64) as repaired,
        cast(countif(is_counted and coalesce(shape_fault, fault) is not null) as int64) as rejected,
        min(if(kind in ('clearing', 'degradation'), earliest_on, null)) as covers_from,
        max(case
            when layer != 'prodes' then observed_on
            when category != 'residual' then {{ date_from_parts('year', 7, 31) }}
        end) as covers_until
    from loaded_rows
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
    if(length(loads.area) = 7, loads.area, null) as geocode
from loads
left join states on substr(loads.area, 1, 2) = states.written
