with published as (
    {{ published_rows(source('pep', 'pep')) }}
),

posts as (
    select
        *,
        'Left the post on ' || cast({{ parse_date('data_fim_exercicio') }} as string) as departure
    from published
)

-- A person stays exposed for five years after the post: until the end of the "carência".
{{ list_entries(
    'pep',
    rows='posts',
    identity=['document', 'name_key', name_key('category'), name_key('authority'), 'starts_on'],
    name='nome_pep',
    party_kind="'person'",
    document='cpf',
    category='descricao_funcao',
    is_adverse='false',
    starts='data_inicio_exercicio',
    ends='coalesce(data_fim_carencia, data_fim_exercicio)',
    authority='nome_orgao',
    description='departure'
) }}
