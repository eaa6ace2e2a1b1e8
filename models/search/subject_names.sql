{# Apart from `registry_names`, so that a new list or permit does not index the registry again. #}
with holdings as (
    select
        holdings.*,
        parties.listing_key,
        {{ establishment_code_key('holdings.code') }} as code_key,
        coalesce(holdings.farmer, holdings.company_name) as owner_name
    from {{ ref('holdings') }} as holdings
    inner join {{ ref('parties') }} as parties on holdings.holding_id = parties.holding_id
),

owners as (
    select
        listing_key,
        farmer,
        geocode,
        permits,
        cast(sum(permits) over (partition by listing_key) as int64) as all_permits,
        row_number() over (partition by listing_key, farmer order by permits desc, geocode asc)
        = 1 as is_busiest
    from {{ ref('parties') }}
    where listing_key is not null
),

traced as (
    select distinct sif_number from holdings
),

register as (
    select
        register.*,
        traced.sif_number is not null as is_traced
    from {{ ref('slaughterhouses') }} as register
    left join traced on register.sif_number = traced.sif_number
    where register.cnpj_root is not null
),

names as (
    select
        holding_id as id,
        kind as subject_type,
        coalesce(name, owner_name) as name,
        'holding' as name_kind,
        tax_number,
        code,
        sif_number,
        owner_name,
        listing_key as owner_id,
        geocode,
        permits,
        'permits' as source,
        last_movement_on as source_date,
        array_to_string([
            '#CODE' || code_key,
            '#SIF' || sif_number,
            '#OWNER' || listing_key,
            if(tax_number_kind = 'masked_cpf', {{ mask_word('tax_number') }}, null),
            if(tax_number_kind = 'other', '#CODE' || ltrim(tax_number, '0'), null)
        ], ' ') as numbers
    from holdings

    {{ union_by_name() }}

    -- So that an owner or a municipality tells one Boa Vista from the others.
    select
        holding_id as id,
        kind as subject_type,
        array_to_string([if(kind = 'farm', 'FAZENDA', null), name, owner_name, city, state], ' ')
            as name,
        'description' as name_kind,
        permits
    from holdings

    {{ union_by_name() }}

    select
        holding_id as id,
        kind as subject_type,
        owner_name as name,
        'description' as name_kind,
        permits
    from holdings
    where listing_key is null and owner_name != name

    {{ union_by_name() }}

    select
        listing_key as id,
        farmer as name,
        'permits' as name_kind,
        geocode,
        all_permits as permits,
        'permits' as source
    from owners
    where is_busiest

    {{ union_by_name() }}

    select
        cpf as id,
        name,
        'person' as name_kind,
        seen_in as source,
        {{ mask_word('cpf') }} as numbers
    from {{ ref('people') }}
    where seen_in != 'cnpj'

    {{ union_by_name() }}

    select
        coalesce(documents.party, listings.entry_key) as id,
        if(documents.party is null, 'listed_name', null) as subject_type,
        spellings.name,
        if(coalesce(spellings.name_key = listings.name_key, true), 'listed', 'alias') as name_kind,
        if(documents.party is null, listings.masked_cpf, null) as tax_number,
        entries.geocode,
        listings.list as source,
        entries.release_date as source_date,
        {{ mask_word('listings.masked_cpf') }} as numbers
    from {{ ref('listings') }} as listings
    left join {{ ref('listing_names') }} as spellings on listings.entry_key = spellings.entry_key
    left join {{ ref('listing_documents') }} as documents
        on listings.entry_key = documents.entry_key
    left join {{ ref('entry_history') }} as entries on listings.entry_key = entries.entry_key

    {{ union_by_name() }}

    select
        owner_id as id,
        owner_type as subject_type,
        owner_name as name,
        'agent' as name_kind,
        if(owner_type = 'company', null, owner_document) as tax_number,
        if(relation = 'fund_manager', 'cvm_funds', 'cnpj') as source,
        if(starts_with(owner_id, '*'), {{ mask_word('owner_id') }}, null) as numbers
    from {{ ref('company_agents') }}

    {% for column in ['name', 'trade_name'] %}
        {{ union_by_name() }}

        select
            cnpj_root as id,
            {{ column }} as name,
            'inspected' as name_kind,
            geocode,
            'sif' as source,
            if(is_traced, null, '#SIF' || sif_number) as numbers
        from register
    {% endfor %}
)

select
    * replace (
        coalesce(subject_type, if(length(id) = 11, 'person', 'company')) as subject_type
    ),
    {{ subject_key('id') }} as subject_key
from names
{{ looked_up_by('subject_key') }}
