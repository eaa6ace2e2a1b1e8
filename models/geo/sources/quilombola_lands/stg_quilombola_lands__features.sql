with published as (
    {{ land_rows(source('quilombola_lands', 'quilombola_lands')) }}
),

territories as (
    select
        *,
        {{ name_key('ds_fase') }} as title_phase,
        coalesce(
            {{ parse_date('dt_publica') }},
            {{ parse_date('dt_decreto') }},
            {{ parse_date('dt_titulo') }}
        ) as recognised_on
    from published
)

{{ land_features(
    'quilombola_lands',
    rows='territories',
    feature_name='no_comunidade',
    kind="'protected'",
    phase='title_phase',
    earliest_on='recognised_on',
    latest_on='recognised_on',
    precedence="if(title_phase = 'TITULO ANULADO', 1, 0)",
    fault="if(no_comunidade is null, 'it has no name', null)"
) }}
