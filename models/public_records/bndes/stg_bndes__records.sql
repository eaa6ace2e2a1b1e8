{% set bracketed_root = '\\s*[(\\[]\\s*([0-9]{2}[.]?[0-9]{3}[.]?[0-9]{3})\\s*[)\\]]\\s*$' %}

with loans as (
    select * from {{ source('bndes', 'bndes_negotiated') }}

    {{ union_by_name() }}

    select
        * replace ({{ regexp_replace_all('cliente', bracketed_root, '') }} as cliente),
        -- Some names end with the root, part of which the CNPJ's mask shows.
        replace({{ regexp_group('cliente', bracketed_root) }}, '.', '') as named_root
    from {{ source('bndes', 'bndes_automatic') }}
),

identified as (
    select
        *,
        if(
            substr(named_root, 4) = substr({{ strip_tax_number('cpf_cnpj') }}, 4, 5),
            named_root || '******',
            coalesce({{ at_cnpj_width('cnpj') }}, cpf_cnpj)
        ) as document,
        coalesce(cnpj_da_instituicao_financeira_credenciada, cnpj_do_agente_financeiro) as agent
    from loans
)

{{ source_records(
    'bndes',
    rows='identified',
    kind="'development_loan'",
    document='document',
    name='cliente',
    date='data_da_contratacao',
    amount='coalesce(valor_contratado_reais, valor_da_operacao_em_reais)',
    other_document=at_cnpj_width('agent'),
    other_name="coalesce(nullif(trim(instituicao_financeira_credenciada, '- '), ''), 'BNDES')",
    description='coalesce(descricao_do_projeto, produto)',
    status='coalesce(situacao_do_contrato, situacao_da_operacao)',
    reference='numero_do_contrato',
    state='uf'
) }}
