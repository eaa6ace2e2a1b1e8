with listings as (
    select * from {{ ref('listings') }}
),

party_names as (
    select * from {{ ref('party_names') }}
),

documented as (
    select
        listings.kind,
        listings.entry_key as id,
        listings.name,
        documents.party
    from listings
    inner join {{ ref('listing_documents') }} as documents
        on listings.entry_key = documents.entry_key

    {% for kind, table, key in [
        ('public_company', 'public_companies', 'cvm_code'),
        ('fund', 'funds', 'fund_key'),
        ('slaughterhouse', 'slaughterhouses', 'sif_number'),
    ] %}
        union all

        select
            '{{ kind }}' as kind,
            {{ key }} as id,
            name,
            cnpj_root as party
        from {{ ref(table) }}
    {% endfor %}
),

documented_names as (
    select
        party,
        min(name) as name
    from party_names
    where party in (select documented.party from documented)
    group by party
),

masked as (
    select
        kind,
        entry_key as id,
        name,
        {{ partner_id('masked_cpf', 'name_key') }} as partial_id
    from listings
    where cpf is null and masked_cpf is not null

    union all

    select
        kind,
        party as id,
        name,
        party as partial_id
    from party_names
    where kind = 'partner'
),

people as (
    select
        *,
        {{ partner_id('masked_cpf', 'name_key') }} as partial_id
    from {{ ref('people') }}
),

fitting_people as (
    select
        masked.*,
        people.cpf,
        people.name as person_name,
        people.seen_in,
        count(*) over (partition by masked.kind, masked.id) as fits
    from masked
    inner join people on masked.partial_id = people.partial_id
),

people_per_mask as (
    select distinct
        partial_id,
        fits
    from fitting_people
),

mask_links as (
    select
        kind as left_kind,
        id as left_id,
        name as left_name,
        'person' as right_kind,
        cpf as right_id,
        person_name as right_name,
        fits,
        'the CPF is known from ' || seen_in as origin
    from fitting_people

    union all

    select
        masked.kind as left_kind,
        masked.id as left_id,
        masked.name as left_name,
        partners.kind as right_kind,
        partners.party as right_id,
        partners.name as right_name,
        coalesce(known.fits, 1) as fits,
        'both CPFs are masked' as origin
    from masked
    inner join party_names as partners on masked.partial_id = partners.party
    left join people_per_mask as known on masked.partial_id = known.partial_id
    where masked.kind != 'partner'
)

select
    'exact' as tier,
    if(length(documented.party) = 11, 'same_cpf', 'same_cnpj_root') as method,
    cast(1 as {{ column_type('float64') }}) as score,
    if(length(documented.party) = 11, 'same CPF', 'same CNPJ root') as evidence,
    documented.kind as left_kind,
    documented.id as left_id,
    documented.name as left_name,
    if(length(documented.party) = 11, 'person', 'company') as right_kind,
    documented.party as right_id,
    documented_names.name as right_name
from documented
left join documented_names on documented.party = documented_names.party
where documented.party is not null

union all

select
    if(fits = 1, 'probable', 'candidate') as tier,
    'mask_and_name' as method,
    0.99 / fits as score,
    'same six digits of the CPF and same name'
    || if(fits = 1, '', ', which fit ' || cast(fits as string) || ' people')
    || '; ' || origin as evidence,
    left_kind,
    left_id,
    left_name,
    right_kind,
    right_id,
    right_name
from mask_links
