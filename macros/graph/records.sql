{# The links of one tier, from each party to the totals of its records. #}
{% macro record_edges(tier) %}
    select
        totals.total_id,
        {{ key_per_kind(
            'links.party_kind',
            'links.party',
            {'company': 'cnpj_root', 'person': 'cpf', 'partner': 'partner_id'}
        ) }},
        links.tier,
        links.method,
        totals.load_version
    from {{ ref('record_totals') }} as totals
    inner join {{ ref('record_links') }} as links on totals.subject_id = links.subject_id
    where links.tier = '{{ tier }}'
{% endmacro %}
