with contracts as (
    -- A contract that stands in several months' files counts as in the latest.
    select * from {{ source('federal_contracts', 'federal_contracts') }}
    qualify row_number() over (
        partition by
            codigo_ug, numero_do_contrato, codigo_contratado, data_assinatura_contrato, objeto,
            valor_inicial_compra
        order by period desc, record_key desc
    ) = 1
)

{{ source_records(
    'federal_contracts',
    rows='contracts',
    kind="'contract'",
    document='codigo_contratado',
    name="if(codigo_contratado = '-11', null, nome_contratado)",
    date='data_assinatura_contrato',
    amount='coalesce(valor_final_compra, valor_inicial_compra)',
    other_name='nome_orgao',
    description='objeto',
    status='situacao_contrato',
    reference=joined_texts(['codigo_ug', 'numero_do_contrato']),
    period='period'
) }}
