{{ config(alias='overlaps') }}

{% set pieces %}
    select
        pieces.*,
        {% for name in feature_facts() -%}
features.{{ name }},
        {% endfor -%}
        features.feature_hectares,
        cast(features.precedence as string)
        || coalesce(cast(features.latest_on as string), '0000-00-00')
        || features.feature_id as turn
    from {{ ref('geo_intersections') }} as pieces
    inner join {{ ref('geo_features') }} as features
        on pieces.layer = features.layer and pieces.feature_id = features.feature_id
    where not pieces.is_sliver
{% endset %}

with pieces as ({{ pieces }}),

taken_land as (
    select
        piece.car_code,
        piece.layer,
        piece.feature_id,
        any_value(piece.shape) as shape,
        {{ merged_shape('earlier.shape') }} as taken
    from pieces as piece
    inner join pieces as earlier
        on
            piece.car_code = earlier.car_code
            and piece.layer = earlier.layer
            and {{ boxes_meet('piece', 'earlier') }}
            and piece.turn > earlier.turn
    where {{ shapes_share_land('piece.shape', 'earlier.shape') }}
    group by piece.car_code, piece.layer, piece.feature_id
),

counted_before as (
    select
        taken_land.car_code,
        taken_land.layer,
        taken_land.feature_id,
        ({{ measured_intersection('taken_land.shape', 'taken') }}).shape_hectares as hectares
    from taken_land
)

select
    pieces.car_code,
    pieces.layer,
    pieces.feature_id,
    round(greatest(pieces.hectares - coalesce(counted_before.hectares, 0), 0), 6) as hectares,
    round(pieces.hectares, 6) as overlap_hectares,
    round(least(pieces.hectares / properties.hectares, 1), 6) as share_of_property,
    {% for name in feature_facts() -%}
        pieces.{{ name }},
    {% endfor -%}
    round(pieces.feature_hectares, 6) as feature_hectares,
    round(greatest(coalesce(patches.hectares, 0), pieces.feature_hectares), 6) as patch_hectares,
    pieces.shape
from pieces
inner join {{ ref('geo_properties') }} as properties on pieces.car_code = properties.car_code
left join counted_before
    on
        pieces.car_code = counted_before.car_code
        and pieces.layer = counted_before.layer
        and pieces.feature_id = counted_before.feature_id
left join {{ ref('geo_patches') }} as patches
    on if(pieces.layer = 'prodes', pieces.feature_id, null) = patches.feature_id
