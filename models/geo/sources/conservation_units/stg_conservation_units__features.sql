with published as (
    {{ land_rows(source('conservation_units', 'conservation_units')) }}
),

units as (
    select
        *,
        coalesce(
            {{ name_key('categoria') }},
            -- A unit's name begins with its category.
            {{ regexp_group(
                name_key('nome_uc'),
                '^(AREA DE PROTECAO AMBIENTAL|AREA DE RELEVANTE INTERESSE ECOLOGICO|ESTACAO ECOLOGICA'
                ~ '|FLORESTA|MONUMENTO NATURAL|PARQUE|REFUGIO DE VIDA SILVESTRE|RESERVA BIOLOGICA'
                ~ '|RESERVA DE DESENVOLVIMENTO SUSTENTAVEL|RESERVA DE FAUNA|RESERVA EXTRATIVISTA'
                ~ '|RESERVA PARTICULAR DO PATRIMONIO NATURAL)'
            ) }}
        ) as unit_category,
        {{ name_key('grupo') }} as unit_group,
        {{ parse_date('cria_ano') }} as created_on,
        {{ regexp_group('cria_ano', '^([12][0-9]{3})$') }} as created_in
    from published
)

-- A buffer zone has its unit's code, and is no part of it.
{{ land_features(
    'conservation_units',
    rows='units',
    feature_id="cd_cnuc || if(lower(limite) = 'za', '/za', '')",
    feature_name='nome_uc',
    kind="'protected'",
    category='unit_category',
    phase='unit_group',
    earliest_on='coalesce(created_on, ' ~ date_from_parts('cast(created_in as int64)', 1, 1) ~ ')',
    latest_on='coalesce(created_on, ' ~ date_from_parts('cast(created_in as int64)', 12, 31) ~ ')',
    is_counted="lower(limite) != 'za'",
    precedence="case when unit_category = 'AREA DE PROTECAO AMBIENTAL' then 2"
        ~ " when unit_group = 'USO SUSTENTAVEL' then 1 else 0 end",
    fault="if(coalesce(nome_uc, cd_cnuc) is null, 'it has no name or code', null)"
) }}
