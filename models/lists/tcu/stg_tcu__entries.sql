{% set registers = [
    ('tcu_debarred', 'Licitante inidôneo', 'acordao', 'data_final_da_sancao'),
    ('tcu_disqualified', 'Inabilitado para função pública', 'acordao', 'data_final_da_sancao'),
    ('tcu_irregular_accounts', 'Contas julgadas irregulares', 'acordaos', 'cast(null as string)'),
] %}

with rulings as (
    {% for table, category, ruling, ends in registers %}
        select
            nome,
            cpf_cnpj,
            uf,
            municipio,
            processo,
            transito_em_julgado,
            {{ sighting_columns() }},
            '{{ category }}' as category,
            {{ ruling }} as ruling,
            {{ ends }} as ends
        from ({{ published_rows(source('tcu', table)) }}) as published
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

-- A ruling takes effect when no appeal is left, and not on its own date.
{{ list_entries(
    'tcu',
    rows='rulings',
    identity=['category', 'case_number', 'coalesce(document, name_key)'],
    name='nome',
    document='cpf_cnpj',
    category='category',
    starts='transito_em_julgado',
    ends='ends',
    authority="'Tribunal de Contas da União'",
    case_number='processo',
    description='ruling',
    city='municipio',
    state='uf'
) }}
