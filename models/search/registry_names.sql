with names as (
    select
        cnpj_root as id,
        'company' as subject_type,
        name,
        'registered' as name_kind,
        cnpj as tax_number,
        geocode,
        status,
        legal_nature_code,
        main_activity as activity,
        cast(null as string) as stake_in,
        release_date as source_date
    from {{ ref('companies') }}

    {{ union_by_name() }}

    select
        cnpj_root as id,
        'company' as subject_type,
        trade_name as name,
        'trade' as name_kind,
        release_date as source_date
    from {{ ref('establishments') }}
    where trade_name is not null

    {{ union_by_name() }}

    select
        owner_id as id,
        owner_type as subject_type,
        owner_name as name,
        'stake' as name_kind,
        if(owner_type = 'company', null, owner_document) as tax_number,
        cnpj_root as stake_in,
        cast(substr(load_version, 1, 10) as date) as source_date
    from {{ ref('ownership') }}
)

select
    *,
    'cnpj' as source,
    {{ subject_key('id') }} as subject_key,
    if(subject_type = 'person' or starts_with(id, '*'), {{ mask_word('id') }}, null) as numbers
from names
{{ looked_up_by('subject_key') }}
