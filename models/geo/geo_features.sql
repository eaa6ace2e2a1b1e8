{{ config(alias='features') }}

{% set facts = feature_facts() | list %}

with hashed as (
    {{ layer_rows([
        'layer', 'record_key', 'feature_id', 'feature_name', 'category', 'latest_on', 'is_counted',
        'source_file', 'release_date', 'landed_at', md5_hex('shape') ~ ' as shape_hash',
    ]) }}
),

identified as (
    select
        *,
        coalesce(
            feature_id, {{ stable_id(['shape_hash', 'feature_name', 'category', 'latest_on']) }}
        ) as own_id
    from hashed
    where shape_hash is not null
),

newest_rows as (
    -- Areas overlap at their borders, and a page begins with the last row of the one before.
    select *
    from identified
    qualify
        rank() over (partition by layer, own_id order by release_date desc, landed_at desc) = 1
        and row_number() over (
            partition by layer, own_id, shape_hash
            order by release_date desc, landed_at desc, source_file asc, record_key asc
        ) = 1
),

chosen as (
    select
        layer,
        record_key,
        own_id || {{ repeat_suffix('layer, own_id', 'shape_hash') }} as feature_id
    from newest_rows
    where is_counted
),

published as (
    {{ layer_rows(
        ['layer', 'record_key', 'stated_hectares', 'precedence'] + facts + shape_column_types() | list
    ) }}
)

select
    chosen.layer,
    chosen.feature_id,
    {% for name in facts + ['precedence', 'west', 'south', 'east', 'north', 'was_repaired'] -%}
        published.{{ name }},
    {% endfor -%}
    if(published.stated_hectares > 0, published.stated_hectares, published.shape_hectares)
        as feature_hectares,
    published.shape_hectares,
    {{ shape_from_wkb('published.shape') }} as shape
from published
inner join chosen on published.layer = chosen.layer and published.record_key = chosen.record_key
