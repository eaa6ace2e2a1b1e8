{{ config(alias='property_checks') }}

{# PRODES and DETER map one biome a file, and no file says where the biome ends. #}
{% set by_biome = "('prodes', 'deter')" %}
{% set near_degrees = 0.25 %}

with mapped_cells as (
    select distinct
        layer,
        {{ grid_cell('west', near_degrees) }} as mapped_x,
        {{ grid_cell('south', near_degrees) }} as mapped_y
    from {{ ref('geo_features') }}
    where layer in {{ by_biome }}
),

near_columns as ({{ row_per_number('mapped_cells', 'mapped_x - 1', 'mapped_x + 1', 'cell_x') }}),

near_cells as (
    select distinct
        layer,
        cell_x,
        cell_y
    from ({{ row_per_number('near_columns', 'mapped_y - 1', 'mapped_y + 1', 'cell_y') }})
),

totals as (
    select
        car_code,
        layer,
        sum(hectares) as hectares,
        count(*) as features
    from {{ ref('geo_overlaps') }}
    group by car_code, layer
),

pairs as (
    select
        properties.car_code,
        layer,  -- noqa: RF02
        {{ grid_cell('properties.longitude', near_degrees) }} as cell_x,
        {{ grid_cell('properties.latitude', near_degrees) }} as cell_y
    from {{ ref('geo_properties') }} as properties
    cross join {{ unnest_in_order('[' ~ text_list(land_layers() | list) ~ ']', 'layer') }}
),

checks as (
    select
        pairs.car_code,
        pairs.layer,
        totals.hectares,
        totals.features,
        covered.covers_from,
        covered.covers_until,
        covered.car_code is not null
        and (pairs.layer not in {{ by_biome }} or near_cells.layer is not null) as is_covered
    from pairs
    left join {{ ref('geo_covered') }} as covered
        on pairs.car_code = covered.car_code and pairs.layer = covered.layer
    left join near_cells
        on
            pairs.layer = near_cells.layer
            and pairs.cell_x = near_cells.cell_x
            and pairs.cell_y = near_cells.cell_y
    left join totals on pairs.car_code = totals.car_code and pairs.layer = totals.layer
)

select
    car_code,
    layer,
    is_covered,
    case
        when features > 0 then 'overlap'
        when is_covered then 'no overlap'
        else 'not checked'
    end as status,
    round(coalesce(hectares, if(is_covered, 0, null)), 6) as hectares,
    coalesce(features, 0) as features,
    if(is_covered, covers_from, null) as covers_from,
    if(is_covered, covers_until, null) as covers_until
from checks
