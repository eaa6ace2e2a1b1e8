{{ config(materialized='ephemeral') }}

{% set steps = 16 %}

with members_0 as (
    select
        feature_id,
        other_id as member_id,
        other_hectares as hectares
    from {{ ref('geo_contacts') }}
    where
        feature_id in (
            select pieces.feature_id from {{ ref('geo_intersections') }} as pieces
            where pieces.layer = 'prodes'
        )
),

{% for step in range(1, steps + 1) -%}
    members_{{ step }} as (
        -- Every clearing is its own contact, so a patch that has stopped growing keeps its members.
        select distinct
            so_far.feature_id,
            contacts.other_id as member_id,
            contacts.other_hectares as hectares
        from (
            select
                feature_id,
                member_id,
                sum(hectares) over (partition by feature_id) as total
            from members_{{ step - 1 }}
        ) as so_far
        inner join {{ ref('geo_contacts') }} as contacts on so_far.member_id = contacts.feature_id
        where
            so_far.total < {{ var('clearing_patch_hectares') }}
            or contacts.other_id = so_far.member_id
    ),

{% endfor -%}

overlapping as (
    select distinct feature_id from {{ ref('geo_contacts') }}
    where shares_land
),

members as (
    select
        found.*,
        count(overlapping.feature_id) over (partition by found.feature_id) > 0 as has_overlap
    from members_{{ steps }} as found
    left join overlapping on found.member_id = overlapping.feature_id
),

merged as (
    select
        members.feature_id,
        {{ merged_shape('features.shape') }} as shape
    from members
    inner join {{ ref('geo_features') }} as features on members.member_id = features.feature_id
    where members.has_overlap and features.layer = 'prodes'
    group by members.feature_id
)

select
    feature_id,
    sum(hectares) as hectares
from members
where not has_overlap
group by feature_id
union all
select
    feature_id,
    {{ shape_hectares('shape') }} as hectares
from merged
