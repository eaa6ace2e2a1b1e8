{{ source_records(
    'payment_cards',
    rows=source('payment_cards', 'payment_cards'),
    kind="'card_payment'",
    document='cnpj_ou_cpf_favorecido',
    name="if(starts_with(cnpj_ou_cpf_favorecido, '-'), null, nome_favorecido)",
    date='data_transacao',
    amount='valor_transacao',
    other_name='nome_orgao',
    description='transacao',
    period='period'
) }}
