with published as (
    {{ published_rows(source('ibama_embargoes', 'ibama_embargoes')) }}
),

read_notices as (
    select
        *,
        {{ bare_code('seq_tad') }} as sequence_number,
        {{ bare_code('num_tad') }} as notice_number,
        -- A notice from the field app has its status in a column of its own.
        {{ name_key(
            "coalesce(des_status_formulario, '') || ' ' || coalesce(des_status_formulario_aie, '')"
        ) }} as form_words,
        upper(sit_desembargo) = 'S' or dat_desembargo is not null as is_lifted,
        {{ parse_date('dat_ult_alteracao') }} as changed_on
    from published
),

notices as (
    select
        *,
        case
            when upper(sit_cancelado) = 'S' or form_words like '%CANCELAD%' then 'cancelled'
            when form_words like '%EXCLUID%' then 'deleted'
            when form_words like '%SUBSTITUID%' then 'replaced'
            when is_lifted then 'lifted'
            else 'active'
        end as standing
    from read_notices
)

-- A new notice gets its sequence number some time later, so its own number is what identifies it.
{{ list_entries(
    'ibama_embargoes',
    rows='notices',
    identity=['detail'],
    id_names='several_parties',
    detail="coalesce(notice_number || '/' || coalesce(ser_tad, ''), sequence_number, cpf_cnpj_embargado)",
    entry_id='coalesce(sequence_number, notice_number)',
    name='nome_embargado',
    document='cpf_cnpj_embargado',
    category="coalesce(tipo_area, 'Embargo')",
    status='standing',
    is_adverse="standing in ('active', 'lifted')",
    starts='dat_embargo',
    latest_start='release_date',
    ends='dat_desembargo',
    ended_by='if(is_lifted, least(coalesce(changed_on, release_date), release_date), null)',
    authority="'IBAMA'",
    case_number='num_processo',
    description='des_tad',
    property_name='nome_imovel',
    address='des_localizacao',
    city='municipio',
    state='uf',
    geocode=regexp_group(bare_code('cod_municipio'), '^([0-9]{7})$'),
    latitude='num_latitude_tad',
    longitude='num_longitude_tad',
    area_hectares='qtd_area_embargada'
) }}
