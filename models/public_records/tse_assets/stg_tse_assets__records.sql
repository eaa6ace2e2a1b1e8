with declared as (
    select
        *,
        ltrim(sg_ue, '0') || '/' || sq_candidato as candidacy
    from {{ source('tse_assets', 'tse_assets') }}
    qualify row_number() over (
        partition by
            period, sg_ue, sq_candidato, nr_ordem_bem_candidato, ds_bem_candidato, vr_bem_candidato
        order by record_key
    ) = 1
),

assets as (
    select
        declared.*,
        candidates.document,
        candidates.name
    from declared
    left join {{ ref('stg_tse_candidates__records') }} as candidates
        on declared.period = candidates.period and declared.candidacy = candidates.reference
)

{{ source_records(
    'tse_assets',
    rows='assets',
    kind="'declared_asset'",
    document='document',
    name='name',
    date='dt_eleicao',
    amount='vr_bem_candidato',
    description=joined_texts(['ds_tipo_bem_candidato', 'ds_bem_candidato']),
    reference='candidacy',
    state='sg_uf',
    period='period'
) }}
