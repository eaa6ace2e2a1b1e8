with published as (
    {{ land_rows(source('indigenous_lands', 'indigenous_lands')) }}
)

{{ land_features(
    'indigenous_lands',
    rows='published',
    feature_id=bare_code('terrai_codigo'),
    feature_name='terrai_nome',
    kind="'protected'",
    category=name_key('modalidade_ti'),
    phase=name_key('fase_ti'),
    precedence='if(' ~ regexp_contains(
        "coalesce(fase_ti, '') || coalesce(modalidade_ti, '')", '(?i)regular|homolog|declar|interdit'
    ) ~ ', 0, 1)',
    fault="if(coalesce(terrai_nome, terrai_codigo) is null, 'it has no name or code', null)"
) }}
