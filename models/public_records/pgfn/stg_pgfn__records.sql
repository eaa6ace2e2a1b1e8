{% set tables = [
    source('pgfn', 'pgfn_general'),
    source('pgfn', 'pgfn_social_security'),
    source('pgfn', 'pgfn_fgts'),
] %}
{% set is_principal = regexp_contains('tipo_devedor', '(?i)^ *principal') %}

with debts as (
    {% for table in tables %}
        select
            *,
            -- Each debtor's row repeats the whole debt.
            case
                when not {{ is_principal }} then 'co_debtor'
                when record_key in ({{ repeated_rows(
                    table, 'numero_inscricao, receita_principal, valor_consolidado', is_principal
                ) }}) then 'repeat'
            end as not_counted
        from {{ table }}
        {{ union_by_name() if not loop.last }}
    {% endfor %}
)

{{ source_records(
    'pgfn',
    rows='debts',
    kind="'debt'",
    document='cpf_cnpj',
    name='nome_devedor',
    date='data_inscricao',
    amount='valor_consolidado',
    not_counted='not_counted',
    other_name="'PGFN'",
    description='receita_principal',
    status='tipo_situacao_inscricao',
    reference='numero_inscricao',
    state="nullif(uf_devedor, 'Si')",
    documents='select cpf_cnpj as spelling from ' ~ tables | join(' union all select cpf_cnpj from ')
) }}
