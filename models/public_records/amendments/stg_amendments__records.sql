{{ source_records(
    'amendments',
    rows=source('amendments', 'amendments'),
    kind="'amendment_payment'",
    document='codigo_do_favorecido',
    name="if(codigo_do_favorecido = '-11', null, favorecido)",
    date=regexp_replace_all('ano_mes', '^([0-9]{4})[-/]?([0-9]{2})$', '\\1-\\2-01'),
    amount='valor_recebido',
    other_name='nome_do_autor_da_emenda',
    description='tipo_de_emenda',
    reference='codigo_da_emenda',
    state='uf_favorecido'
) }}
