with receipts as (
    select * from {{ source('tse_donations', 'tse_donations') }}
    -- An account with no movement has a row with no donor and no amount.
    where
        coalesce(nr_cpf_cnpj_doador, nm_doador) is not null
        or {{ parse_money('vr_receita') }} != 0
    -- TSE repeats whole rows. Equal gifts with no number of any kind cannot be told from those.
    qualify
        coalesce(sq_receita, nr_recibo_doacao, nr_documento_doacao) is null
        or row_number() over (
            partition by
                period, sq_candidato, sq_receita, nr_recibo_doacao, nr_documento_doacao,
                nr_cpf_cnpj_doador, dt_receita, vr_receita, ds_receita,
                cpf_cnpj_do_doador_originario
            order by record_key
        ) = 1
),

accounts as (
    select
        period,
        sq_prestador_contas,
        min(nr_cpf_candidato) as nr_cpf_candidato,
        min(nm_candidato) as nm_candidato,
        min(sg_uf) as sg_uf
    from receipts
    group by period, sq_prestador_contas
),

gifts as (
    select
        *,
        nr_cpf_cnpj_doador as document,
        coalesce(nm_doador_rfb, nm_doador) as name
    from receipts

    {{ union_by_name() }}

    -- Money that was passed on is in the receipts already, under whoever passed it on.
    select
        *,
        cpf_cnpj_do_doador_originario as document,
        nome_do_doador_originario as name,
        'passed_on' as not_counted
    from receipts
    where coalesce(cpf_cnpj_do_doador_originario, nome_do_doador_originario) is not null

    {{ union_by_name() }}

    select
        donors.*,
        accounts.nr_cpf_candidato,
        accounts.nm_candidato,
        accounts.sg_uf,
        donors.nr_cpf_cnpj_doador_originario as document,
        donors.nm_doador_originario as name,
        'passed_on' as not_counted
    from {{ source('tse_donations', 'tse_original_donors') }} as donors
    left join accounts
        on
            donors.period = accounts.period
            and donors.sq_prestador_contas = accounts.sq_prestador_contas
    where coalesce(donors.nr_cpf_cnpj_doador_originario, donors.nm_doador_originario) is not null
)

{{ source_records(
    'tse_donations',
    rows='gifts',
    kind="if(not_counted is null, 'donation', 'original_donation')",
    document='document',
    name='name',
    date='substr(dt_receita, 1, 10)',
    amount='vr_receita',
    not_counted='not_counted',
    other_document='nr_cpf_candidato',
    other_name='nm_candidato',
    description=joined_texts(['ds_origem_receita', 'ds_receita']),
    reference='coalesce(sq_receita, nr_recibo_doacao)',
    state='sg_uf',
    period='period'
) }}
