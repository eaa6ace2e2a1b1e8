with published as (
    select
        *,
        coalesce(sit_cancelado = 'S' or upper(des_status_formulario) like 'CANCELAD%', false)
            as is_cancelled,
        -- Two parties can have one number.
        num_auto_infracao || '|' || coalesce(ser_auto_infracao, '') || '|'
        || coalesce({{ strip_tax_number('cpf_cnpj_infrator') }}, nome_infrator, '') as notice
    from {{ source('ibama_notices', 'ibama_notices') }}
),

latest as (
    -- A notice stands again after each change, and in two years' files. New ones have no sequence.
    select * from published
    qualify row_number() over (
        partition by coalesce(seq_auto_infracao, notice, cast(record_key as string))
        order by
            {{ parse_date('dt_ult_alteracao') }} desc nulls last,
            dt_ult_alteracao desc, is_cancelled asc, period desc, record_key desc
    ) = 1
),

notices as (
    select
        *,
        case
            when is_cancelled then 'cancelled'
            when
                notice is not null and row_number() over (
                    partition by notice
                    order by is_cancelled asc, dt_ult_alteracao desc, record_key asc
                ) > 1
                then 'repeat'
            -- The real began on that day, and the file does not name the currency.
            when coalesce(
                {{ parse_date('dat_hora_auto_infracao') }} < date '1994-07-01', period <= '1994'
            ) then 'old_currency'
        end as not_counted
    from latest
)

{{ source_records(
    'ibama_notices',
    rows='notices',
    kind="'infraction_notice'",
    document='cpf_cnpj_infrator',
    name='nome_infrator',
    date='dat_hora_auto_infracao',
    amount='val_auto_infracao',
    not_counted='not_counted',
    other_name="'IBAMA'",
    description=joined_texts(['tipo_auto', 'des_auto_infracao']),
    status='des_status_formulario',
    reference=joined_texts(['num_auto_infracao', 'ser_auto_infracao']),
    state='uf',
    period='period'
) }}
