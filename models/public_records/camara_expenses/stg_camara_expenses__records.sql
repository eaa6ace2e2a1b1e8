{{ source_records(
    'camara_expenses',
    rows=source('camara_expenses', 'camara_expenses'),
    kind="'parliamentary_expense'",
    document='txt_cnpj_cpf',
    name='txt_fornecedor',
    date='dat_emissao',
    amount='vlr_liquido',
    other_document='cpf',
    other_name='tx_nome_parlamentar',
    description='txt_descricao',
    reference='ide_documento',
    state="nullif(sg_uf, 'NA')",
    period='period'
) }}
