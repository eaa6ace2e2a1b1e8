with sightings as (
    select
        tax_number as cpf,
        name,
        'permits' as seen_in
    from {{ ref('permit_names') }}
    where length(tax_number) = 11 and {{ is_valid_cpf('tax_number') }}

    union all

    select
        cpf,
        name,
        list as seen_in
    from {{ ref('listings') }}
    where cpf is not null

    union all

    select
        cpf,
        name,
        list as seen_in
    from {{ ref('listed_sole_traders') }}

    union all

    select
        owner_id as cpf,
        owner_name as name,
        'cnpj' as seen_in
    from {{ ref('ownership') }}
    where owner_type = 'person'

    union all

    select
        manager_document as cpf,
        manager_name as name,
        'cvm_funds' as seen_in
    from {{ ref('funds') }}
    where manager_document_kind = 'cpf'
),

keyed as (
    select
        *,
        {{ party_name_key('name') }} as name_key,
        {{ mask_cpf('cpf') }} as masked_cpf
    from sightings
)

select
    cpf,
    name_key,
    masked_cpf,
    min(name) as name,
    string_agg(distinct seen_in, ', ' order by seen_in) as seen_in
from keyed
where name_key is not null
group by cpf, name_key, masked_cpf
