{{ config(alias='surrounded') }}

{# A file of a register may hold a few chosen parks or lands, so it proves nothing between them. #}
{% set mapped_everywhere = "('prodes', 'deter', 'mapbiomas_alerts')" %}
{% set shapes_in_a_cell, tile_degrees = 16, 0.25 %}
{% set box = ['west', 'south', 'east', 'north'] %}

with unstated as (
    select * from {{ ref('geo_coverage') }}
    where area = 'extent' and layer in {{ mapped_everywhere }}
),

shapes as (
    select
        shapes.*,
        {{ grid_cell('shapes.west', tile_degrees) }} * 1000
        + {{ grid_cell('shapes.south', tile_degrees) }} as tile
    from ({{ layer_rows(['layer', 'loaded_area'] + box) }}) as shapes
    inner join unstated
        on shapes.layer = unstated.layer and shapes.loaded_area = unstated.loaded_area
    where shapes.west is not null
),

-- The denser a file's shapes, the more closely they trace the outline that it was cut along.
files as (
    select
        layer,
        loaded_area,
        min(west) as west,
        min(south) as south,
        max(east) as east,
        max(north) as north,
        greatest(
            0.05,
            {{ tile_degrees }} * sqrt({{ shapes_in_a_cell }} * count(distinct tile) / count(*))
        ) as degrees
    from shapes
    group by layer, loaded_area
),

cells as (
    select
        shapes.layer,
        shapes.loaded_area,
        {{ grid_cell('shapes.west', 'files.degrees') }} as own_x,
        {{ grid_cell('shapes.south', 'files.degrees') }} as own_y,
        min(shapes.west) as west,
        min(shapes.south) as south,
        max(shapes.east) as east,
        max(shapes.north) as north
    from shapes
    inner join files on shapes.layer = files.layer and shapes.loaded_area = files.loaded_area
    group by shapes.layer, shapes.loaded_area, own_x, own_y
),

near_columns as ({{ row_per_number('cells', 'own_x - 1', 'own_x + 1', 'cell_x') }}),

surroundings as (
    select
        layer,
        loaded_area,
        cell_x,
        cell_y,
        min(west) as west,
        min(south) as south,
        max(east) as east,
        max(north) as north
    from ({{ row_per_number('near_columns', 'own_y - 1', 'own_y + 1', 'cell_y') }})
    group by layer, loaded_area, cell_x, cell_y
),

in_boxes as (
    select
        properties.car_code,
        files.layer,
        files.loaded_area,
        files.degrees,
        properties.west,
        properties.south,
        properties.east,
        properties.north
    from {{ ref('geo_properties') }} as properties
    cross join files
    where {{ boxes_meet('properties', 'files') }}
),

corners as (
    select
        car_code,
        layer,
        loaded_area,
        degrees,
        if(corner <= 2, west, east) as longitude,
        if(corner in (1, 3), south, north) as latitude
    from ({{ row_per_number('in_boxes', 1, 4, 'corner') }})
)

select
    corners.car_code,
    corners.layer,
    corners.loaded_area
from corners
inner join surroundings
    on
        corners.layer = surroundings.layer
        and corners.loaded_area = surroundings.loaded_area
        and {{ grid_cell('corners.longitude', 'corners.degrees') }} = surroundings.cell_x
        and {{ grid_cell('corners.latitude', 'corners.degrees') }} = surroundings.cell_y
where
    corners.longitude between surroundings.west and surroundings.east
    and corners.latitude between surroundings.south and surroundings.north
group by corners.car_code, corners.layer, corners.loaded_area
having count(*) = 4
