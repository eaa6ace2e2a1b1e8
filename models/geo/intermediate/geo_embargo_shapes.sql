{{ config(alias='embargo_shapes') }}

{% set raw = source('ibama_embargoes', 'ibama_embargoes') %}

with drawn as (
    select
        load_version,
        geom_area_embargada,
        -- A new notice has no sequence number yet, and its own number may repeat.
        {{ stable_id([
            'coalesce(' ~ bare_code('seq_tad') ~ ', ' ~ bare_code('num_tad') ~ ')',
            'nome_embargado', 'num_processo', 'des_tad',
        ]) }} as notice
    from ({{ published_rows(raw) }})
    where exists (select 1 from {{ source('car', 'car') }})
),

embargoes as (
    select
        entries.entry_key,
        entries.entry_id,
        entries.category,
        entries.starts_on,
        entries.state,
        entries.release_date,
        coalesce(entries.ends_on, entries.removed_on) as ended_on,
        {{ landed_shape_from_wkt('drawn.geom_area_embargada') }} as outline
    from {{ ref('stg_ibama_embargoes__entries') }} as entries
    inner join drawn
        on
            entries.load_version = drawn.load_version
            and {{ stable_id([
                'entries.entry_id', 'entries.name', 'entries.case_number', 'entries.description',
            ]) }} = drawn.notice
    where entries.is_latest and entries.is_adverse
),

landed as (
    select
        entry_key,
        entry_id,
        category,
        starts_on,
        ended_on,
        state,
        {% for name in shape_column_types() if name != 'source_layer' -%}
            outline.{{ name }},
        {% endfor -%}
        cast(null as string) as source_layer,
        'BR' as loaded_area,
        cast(null as string) as source_file,
        max(release_date) over () as release_date,
        cast(null as {{ column_type('timestamp') }}) as landed_at,
        row_number() over (order by entry_key, outline.west, outline.shape_hectares) as record_key
    from embargoes
)

{{ land_features(
    'ibama_embargoes',
    rows='landed',
    feature_id='entry_id',
    entry_key='entry_key',
    kind="'embargo'",
    category="case when upper(category) like '%DESMAT%' then 'deforestation'"
        ~ " when category != 'Embargo' then 'other' end",
    earliest_on='starts_on',
    latest_on='starts_on',
    ended_on='ended_on',
    states='state',
    precedence='if(ended_on is null, 0, 1)'
) }}
