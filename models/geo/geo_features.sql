{{ config(alias='features') }}

{% set facts = feature_facts() | list %}
{% set id_or_none = "coalesce(feature_id, '') as written_id" %}

with doubtful_ids as (
    -- Areas overlap at their borders, and a page begins with the last row of the one before.
    select
        layer,
        written_id
    from ({{ layer_rows(['layer', id_or_none]) }})
    group by layer, written_id
    having count(*) > 1 or written_id = ''
),

hashed as (
    select
        published.*,
        {{ md5_hex('published.shape') }} as shape_hash
    from ({{ layer_rows([
        'layer', id_or_none, 'record_key', 'feature_name', 'category', 'latest_on', 'is_counted',
        'precedence', 'source_file', 'release_date', 'landed_at', 'west', 'south', 'shape',
    ]) }}) as published
    inner join doubtful_ids
        on published.layer = doubtful_ids.layer and published.written_id = doubtful_ids.written_id
    where published.shape is not null
),

identified as (
    select
        *,
        coalesce(
            nullif(written_id, ''),
            {{ stable_id(['shape_hash', 'feature_name', 'category', 'latest_on']) }}
        ) as own_id
    from hashed
),

newest_rows as (
    select
        layer,
        own_id,
        record_key,
        shape_hash,
        is_counted
    from identified
    qualify
        -- Far from the newer row, an older one with its id is another part or another feature.
        rank() over (
            partition by layer, own_id, {{ grid_cell('west', 1) }}, {{ grid_cell('south', 1) }}
            order by release_date desc, landed_at desc
        ) = 1
        and row_number() over (
            partition by layer, own_id, shape_hash
            order by
                release_date desc, landed_at desc, precedence asc, source_file asc, record_key asc
        ) = 1
),

chosen as (
    select
        layer,
        record_key,
        own_id
        || replace({{ repeat_suffix('layer, own_id', 'shape_hash') }}, '-', '~') as feature_id
    from newest_rows
    where is_counted
),

published as (
    {{ layer_rows(
        ['layer', id_or_none, 'record_key', 'is_counted', 'stated_hectares', 'precedence']
        + facts + shape_column_types() | list
    ) }}
)

select
    published.layer,
    coalesce(chosen.feature_id, published.written_id) as feature_id,
    {% for name in facts + ['precedence', 'west', 'south', 'east', 'north', 'was_repaired'] -%}
        published.{{ name }},
    {% endfor -%}
    if(published.stated_hectares > 0, published.stated_hectares, published.shape_hectares)
        as feature_hectares,
    published.shape_hectares,
    {{ shape_from_wkb('published.shape') }} as shape  -- noqa: AL09
from published
left join doubtful_ids
    on published.layer = doubtful_ids.layer and published.written_id = doubtful_ids.written_id
left join chosen on published.layer = chosen.layer and published.record_key = chosen.record_key
where
    published.is_counted
    and published.shape is not null
    and (doubtful_ids.layer is null or chosen.layer is not null)
