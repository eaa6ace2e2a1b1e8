with impediments as (
    {{ published_rows(source('cepim', 'cepim')) }}
)

{{ list_entries(
    'cepim',
    rows='impediments',
    identity=['document', 'detail'],
    detail=bare_code('numero_convenio'),
    name='nome_entidade',
    document=at_cnpj_width('cnpj_entidade'),
    category='motivo_do_impedimento',
    authority='orgao_concedente',
    case_number='numero_convenio'
) }}
