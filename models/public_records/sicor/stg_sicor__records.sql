{% set operations = source('sicor', 'sicor_operations') %}
{% set borrowers = source('sicor', 'sicor_borrowers') %}

with operations as (
    select * from {{ operations }}
    where record_key not in ({{ repeated_rows(operations, 'ref_bacen, nu_ordem') }})
),

co_borrowers as (
    -- Only one of a contract's borrowers carries its amount: the main one, if one is marked.
    select record_key from {{ borrowers }}
    where {{ may_be_repeated(borrowers, 'ref_bacen') }}
    qualify row_number() over (
        partition by ref_bacen order by if(cd_primeiro = 'S', 0, 1), cd_cpf_cnpj, record_key
    ) > 1
),

borrowers as (
    select
        *,
        if(record_key in (select co.record_key from co_borrowers as co), 'co_debtor', null)
            as not_counted
    from {{ borrowers }}
),

purposes as (
    select
        ltrim(codigo, '0') as code,
        min({{ joined_texts(['finalidade', 'produto']) }}) as purpose
    from {{ source('sicor', 'sicor_purposes') }}
    group by all
),

programmes as (
    select
        ltrim(codigo, '0') as code,
        min(descricao) as programme
    from {{ source('sicor', 'sicor_programmes') }}
    group by all
),

loans as (
    -- Most operations name no borrower, and a borrower's year may not be loaded.
    select
        borrowers.cd_cpf_cnpj,
        borrowers.not_counted,
        operations.cnpj_if,
        operations.dt_emissao,
        operations.vl_parc_credito,
        operations.cd_estado,
        operations.period,
        coalesce(
            purposes.purpose || ' - ' || programmes.programme,
            purposes.purpose,
            programmes.programme
        ) as purpose,
        coalesce(operations.ref_bacen || '/' || operations.nu_ordem, borrowers.ref_bacen) as loan,
        coalesce(operations.source_file, borrowers.source_file) as source_file,
        coalesce(operations.load_version, borrowers.load_version) as load_version,
        coalesce(operations.record_key, borrowers.record_key) as record_key
    from operations
    full join borrowers on operations.ref_bacen = borrowers.ref_bacen
    left join purposes on ltrim(operations.cd_empreendimento, '0') = purposes.code
    left join programmes on ltrim(operations.cd_programa, '0') = programmes.code
)

{{ source_records(
    'sicor',
    rows='loans',
    kind="'rural_credit'",
    document=document_or_root('cd_cpf_cnpj'),
    name='null',
    date='dt_emissao',
    amount='vl_parc_credito',
    not_counted='not_counted',
    other_document=document_or_root('cnpj_if'),
    description='purpose',
    reference='loan',
    state='cd_estado',
    period='period',
    documents='select ' ~ document_or_root('cd_cpf_cnpj') ~ ' as spelling from ' ~ borrowers
        ~ ' union all select ' ~ document_or_root('cnpj_if') ~ ' from ' ~ operations
) }}
