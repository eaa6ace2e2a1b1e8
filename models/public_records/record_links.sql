with subjects as (
    select distinct
        subject_id,
        document,
        document_kind,
        party,
        {{ party_name_key('name') }} as name_key
    from {{ ref('record_totals') }}
),

party_names as (
    select * from {{ ref('party_names') }}
    -- With no records, the registry's names need not be read.
    where exists (select 1 from {{ ref('record_totals') }})
),

people as (
    -- Whoever a record names in full is a known person too.
    select
        party as cpf,
        name_key,
        {{ mask_cpf('party') }} || ':' || name_key as partial_id
    from (
        select
            party,
            name_key
        from party_names
        where kind = 'person'
        union distinct
        select
            party,
            name_key
        from subjects
        where document_kind = 'cpf' and name_key is not null
    ) as known_people
),

people_per_mask as (
    select
        partial_id,
        count(*) as fits
    from people
    group by partial_id
),

masked as (
    select
        subject_id,
        document_kind,
        if(document_kind = 'cpf', {{ mask_cpf('document') }}, document) || ':' || name_key
            as partial_id
    from subjects
    where document_kind in ('cpf', 'masked_cpf') and name_key is not null
),

mask_links as (
    select
        masked.subject_id,
        'person' as party_kind,
        people.cpf as party,
        count(*) over (partition by masked.subject_id) as fits
    from masked
    inner join people on masked.partial_id = people.partial_id
    where masked.document_kind = 'masked_cpf'

    union all

    select
        masked.subject_id,
        partners.kind as party_kind,
        partners.party,
        coalesce(known.fits, 1) as fits
    from masked
    inner join party_names as partners on masked.partial_id = partners.party
    left join people_per_mask as known on masked.partial_id = known.partial_id

    union all

    -- BNDES shows the last five characters of a CNPJ's root.
    select
        subjects.subject_id,
        companies.kind as party_kind,
        companies.party,
        count(*) over (partition by subjects.subject_id) as fits
    from subjects
    inner join party_names as companies
        on
            subjects.name_key = companies.name_key
            and substr(subjects.document, 4, 5) = substr(companies.party, 4)
    where subjects.document_kind = 'masked_cnpj' and companies.kind = 'company'
),

parties as (
    select
        kind as party_kind,
        party,
        name_key
    from party_names
    where kind != 'person'
    union all
    select
        'person' as party_kind,
        cpf as party,
        name_key
    from people
),

name_links as (
    select
        subjects.subject_id,
        parties.party_kind,
        parties.party,
        count(*) over (partition by subjects.subject_id, parties.party_kind) as fits
    from (
        select distinct
            subject_id,
            name_key
        from subjects
        where starts_with(subject_id, ':')
    ) as subjects
    inner join parties on subjects.name_key = parties.name_key
)

select distinct
    subject_id,
    if(length(party) = 11, 'person', 'company') as party_kind,
    party,
    'exact' as tier,
    if(length(party) = 11, 'same_cpf', 'same_cnpj_root') as method,
    cast(1 as {{ column_type('float64') }}) as score
from subjects
where party is not null

union all

select
    subject_id,
    party_kind,
    party,
    if(fits = 1, 'probable', 'candidate') as tier,
    'mask_and_name' as method,
    0.99 / fits as score
from mask_links

union all

select
    subject_id,
    party_kind,
    party,
    'candidate' as tier,
    'same_name' as method,
    0.5 / fits as score
from name_links
{{ looked_up_by('party') }}
