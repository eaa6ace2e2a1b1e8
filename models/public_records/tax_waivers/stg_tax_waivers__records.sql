{{ source_records(
    'tax_waivers',
    rows=source('tax_waivers', 'tax_waivers'),
    kind="'tax_waiver'",
    document=at_cnpj_width('cnpj'),
    name='razao_social',
    date="ano_calendario || '-12-31'",
    amount='valor',
    other_name="'Receita Federal'",
    description=joined_texts(['beneficio_fiscal', 'tributo']),
    state='uf',
    period='period'
) }}
