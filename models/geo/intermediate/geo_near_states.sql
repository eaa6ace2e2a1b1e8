{{ config(alias='near_states') }}

{# The seed's borders may be several kilometres off. #}
{% set margin = 0.1 %}

with borders as (
    select
        state,
        other_state,
        west - {{ margin }} as west,
        south - {{ margin }} as south,
        east + {{ margin }} as east,
        north + {{ margin }} as north
    from {{ ref('state_borders') }}
),

border_cells as ({{ row_per_cell('borders') }}),

property_cells as ({{ row_per_cell(ref('geo_properties')) }})

select distinct
    property.car_code,
    if(property.state = border.state, border.other_state, border.state) as state
from property_cells as property
inner join border_cells as border on {{ boxes_meet_in_cell('property', 'border') }}
where property.state in (border.state, border.other_state)
