{% set names %}
    select name from (
        select name from {{ ref('permit_names') }}
        union all
        select name from {{ ref('party_names') }} where kind = 'partner'
        union all
        -- A sole trader owns nothing else but as a partner.
        select name from {{ ref('people') }} where seen_in != 'cnpj'
        union all
        select name from {{ ref('party_names') }}
        where kind = 'company' and party in (
            select owner_id from {{ ref('ownership') }} where owner_type = 'company'
            union all
            select owner_id from {{ ref('company_agents') }} where owner_type = 'company'
            union all
            select left(tax_number, 8) from {{ ref('permit_names') }} where length(tax_number) = 14
        )
    )
    where (select countif(is_name_only) from {{ ref('listings') }}) > 0
{% endset %}

{{ sought_words(names, ref('listed_name_words')) }}
