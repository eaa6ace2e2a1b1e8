with published as (
    {{ land_rows(source('public_forests', 'public_forests')) }}
)

{{ land_features(
    'public_forests',
    rows='published',
    feature_name='nome',
    kind="'public_forest'",
    category=name_key('categoria'),
    biome=biome_in('bioma'),
    is_counted='coalesce(' ~ name_key('tipo') ~ " in ('TIPO B', 'B'), "
        ~ name_key('protecao') ~ " = 'SEM DESTINACAO', false)",
    fault="if(coalesce(tipo, protecao) is null, 'it has no `tipo` or `protecao`', null)"
) }}
