{{ source_records(
    'senado_expenses',
    rows=source('senado_expenses', 'senado_expenses'),
    kind="'parliamentary_expense'",
    document='cnpj_cpf',
    name='fornecedor',
    date='data',
    amount='valor_reembolsado',
    other_name='senador',
    description=joined_texts(['tipo_despesa', 'detalhamento']),
    reference='cod_documento',
    period='period'
) }}
