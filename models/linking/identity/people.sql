with sightings as (
    select
        tax_number as cpf,
        name,
        'permits' as seen_in
    from {{ ref('permit_names') }}
    where length(tax_number) = 11 and {{ is_valid_cpf('tax_number') }}

    union all

    select
        documents.party as cpf,
        spellings.name,
        listings.list as seen_in
    from {{ ref('listing_documents') }} as documents
    inner join {{ ref('listings') }} as listings on documents.entry_key = listings.entry_key
    inner join {{ ref('listing_names') }} as spellings on documents.entry_key = spellings.entry_key
    -- OFAC's `LAST, First` is also among its aliases as `First LAST`.
    where
        length(documents.party) = 11
        and (
            spellings.name_key = listings.name_key
            or (listings.name like '%,%' and not spellings.is_weak)
        )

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
    replace({{ sorted_words('seen_in') }}, ' ', ', ') as seen_in
from {{ as_one_stream('keyed') }}
where name_key is not null
group by cpf, name_key, masked_cpf
