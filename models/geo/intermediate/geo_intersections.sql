{{ config(alias='intersections') }}

{% set box = ['west', 'south', 'east', 'north'] %}

with outlines as (
    select car_code, hectares, shape, {{ box | join(', ') }}
    from {{ ref('geo_properties') }}
    where shape is not null
),

large_features as (
    select layer, feature_id, shape_hectares, {{ shape_tiles('shape') }} as tiles
    from {{ ref('geo_features') }}
    where {{ is_large_shape('shape') }} and exists (select 1 from {{ ref('geo_properties') }})
),

tiles as (
    select layer, feature_id, shape_hectares, false as is_cut, shape, {{ box | join(', ') }}
    from {{ ref('geo_features') }}
    where not {{ is_large_shape('shape') }}
    union all
    select
        large_features.layer,
        large_features.feature_id,
        large_features.shape_hectares,
        true as is_cut,
        tile.{{ (['shape'] + box) | join(', tile.') }}  -- noqa: RF01
    from large_features
    cross join {{ unnest_in_order('large_features.tiles', 'tile') }}
),

property_cells as ({{ row_per_cell('outlines') }}),

tile_cells as ({{ row_per_cell('tiles') }}),

clips as (
    select
        property.car_code,
        tile.layer,
        tile.feature_id,
        tile.is_cut,
        least(property.hectares, tile.shape_hectares) as smaller_hectares,
        {{ measured_intersection('property.shape', 'tile.shape') }} as clip
    from tile_cells as tile
    inner join property_cells as property on {{ boxes_meet_in_cell('tile', 'property') }}
),

pieces as (
    select clips.* from clips
    where clips.clip.shape_hectares > 0
),

rejoined as (
    select
        pieces.car_code,
        pieces.layer,
        pieces.feature_id,
        pieces.smaller_hectares,
        {{ merged_shape('pieces.clip.shape') }} as shape
    from pieces
    where pieces.is_cut
    group by all
),

whole as (
    select
        car_code,
        layer,
        feature_id,
        smaller_hectares,
        clip
    from pieces
    where not is_cut
    union all
    select car_code, layer, feature_id, smaller_hectares, {{ measured_shape('shape') }} as clip
    from rejoined
)

select
    whole.car_code,
    whole.layer,
    whole.feature_id,
    whole.clip.shape_hectares as hectares,
    -- Two maps never draw one fence in quite the same place.
    case
        when whole.clip.shape_hectares >= whole.smaller_hectares / 2 then false
        when whole.clip.shape_hectares < {{ var('sliver_hectares') }} then true
        when whole.clip.mean_width >= {{ var('sliver_metres') }} then false
        else {{ shape_is_narrower('whole.clip.shape', var('sliver_metres')) }}
    end as is_sliver,
    {% for side in box -%}
        whole.clip.{{ side }},
    {% endfor -%}
    whole.clip.shape
from whole
