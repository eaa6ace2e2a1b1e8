{{ config(alias='contacts') }}

{% set columns = 'feature_id, year, feature_hectares, shape, west, south, east, north' %}

with small_clearings as (
    select {{ columns }}
    from {{ ref('geo_features') }}
    where
        layer = 'prodes' and category = 'yearly'
        and feature_hectares < {{ var('clearing_patch_hectares') }}
        and exists (select 1 from {{ ref('geo_properties') }})
),

clearings as (
    select {{ columns }}
    from {{ ref('geo_features') }}
    where layer = 'prodes' and category = 'yearly'
),

small_cells as ({{ row_per_cell('small_clearings') }}),

all_cells as ({{ row_per_cell('clearings') }}),

touching as (
    select
        small.feature_id,
        small.feature_hectares,
        other.feature_id as other_id,
        other.feature_hectares as other_hectares,
        {{ shapes_share_land('small.shape', 'other.shape') }} as shares_land
    from all_cells as other
    inner join small_cells as small
        on other.year = small.year and {{ boxes_meet_in_cell('other', 'small') }}
    where small.feature_id != other.feature_id and {{ shapes_meet('small.shape', 'other.shape') }}
)

select
    feature_id,
    other_id,
    other_hectares,
    shares_land
from touching
union distinct
select
    feature_id,
    feature_id as other_id,
    feature_hectares as other_hectares,
    false as shares_land
from touching
union distinct
select
    other_id as feature_id,
    other_id,
    other_hectares,
    false as shares_land
from touching
