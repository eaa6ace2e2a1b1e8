{{ config(alias='embargo_shapes') }}

{% set facts = ['list', 'entry_key', 'entry_id', 'starts_on', 'release_date'] %}
{% set entry = 'entries.' ~ facts | join(', entries.') ~ ",
    coalesce(entries.ends_on, entries.removed_on) as ended_on,
    nullif(entries.category, 'Embargo') as category,
    entries.description" %}
{% set is_wanted %}
    entries.is_latest and entries.is_adverse and exists (select 1 from {{ source('car', 'car') }})
{% endset %}

with ibama_polygons as (
    -- They are most of IBAMA's file, and so are kept out of its list's tables.
    select
        load_version,
        geom_area_embargada,
        -- A new notice has no sequence number yet, and its own number may repeat.
        {{ stable_id([
            'coalesce(' ~ bare_code('seq_tad') ~ ', ' ~ bare_code('num_tad') ~ ')',
            'nome_embargado', 'num_processo', 'des_tad',
        ]) }} as notice
    from ({{ published_rows(source('ibama_embargoes', 'ibama_embargoes')) }})
    where exists (select 1 from {{ source('car', 'car') }})
),

drawn as (
    select {{ entry }}, ibama_polygons.geom_area_embargada as wkt
    from {{ ref('stg_ibama_embargoes__entries') }} as entries
    left join ibama_polygons
        on
            entries.load_version = ibama_polygons.load_version
            and {{ stable_id([
                'entries.entry_id', 'entries.name', 'entries.case_number', 'entries.description',
            ]) }} = ibama_polygons.notice
    where {{ is_wanted }}
    {% for name in embargo_lists() if name != 'ibama_embargoes' %}
        union all
        select {{ entry }}, wkt  -- noqa: RF02
        from {{ ref('stg_' ~ name ~ '__entries') }} as entries
        cross join {{ unnest_in_order(
            "if(array_length(entries.shapes) > 0, entries.shapes, [''])", 'wkt'
        ) }}
        where {{ is_wanted }}
    {% endfor %}
),

parsed as (
    select
        {{ facts | join(', ') }},
        ended_on,
        case
            when {{ regexp_contains('category', '(?i)desmat') }} then 'deforestation'
            -- IBAMA's category says whether it was for clearing. The others' may not.
            when list = 'ibama_embargoes' and category is not null then 'other'
            when {{ regexp_contains('description', '(?i)desmat|corte raso') }} then 'deforestation'
        end as cause,
        {{ landed_shape_from_wkt("nullif(wkt, '')") }} as outline
    from drawn
),

landed as (
    select
        parsed.list as layer,
        parsed.entry_key,
        parsed.entry_id,
        parsed.cause,
        parsed.starts_on,
        parsed.ended_on,
        {% for name in shape_column_types() if name != 'source_layer' -%}
            parsed.outline.{{ name }},
        {% endfor -%}
        cast(null as string) as source_layer,
        case parsed.list
            {% for name, area in embargo_lists().items() -%}
                when '{{ name }}' then '{{ area }}'
            {% endfor -%}
        end as loaded_area,
        cast(null as string) as source_file,
        max(parsed.release_date) over (partition by parsed.list) as release_date,
        cast(null as {{ column_type('timestamp') }}) as landed_at,
        row_number() over (
            order by parsed.entry_key, parsed.outline.west, parsed.outline.shape_hectares
        ) as record_key
    from parsed
)

{{ land_features(
    none,
    rows='landed',
    feature_id='entry_id',
    entry_key='entry_key',
    kind="'embargo'",
    category='cause',
    earliest_on='starts_on',
    latest_on='starts_on',
    ended_on='ended_on',
    precedence='if(ended_on is null, 0, 1)'
) }}
