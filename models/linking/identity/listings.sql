with entries as (
    select
        'listing' as kind,
        entry_key,
        list,
        entry_id,
        name,
        if(document_kind = 'cpf', document, null) as cpf,
        cnpj_root,
        case document_kind
            when 'cpf' then {{ mask_cpf('document') }}
            when 'masked_cpf' then document
        end as masked_cpf,
        coalesce(category, status) as category,
        is_adverse,
        starts_on,
        ends_on,
        in_force_from,
        in_force_until,
        is_current,
        party_kind,
        countries,
        birth_dates,
        passports
    from {{ ref('entry_history') }}

    union all

    select
        'defendant' as kind,
        defendant_key as entry_key,
        'cvm_proceedings' as list,
        nup as entry_id,
        name,
        null as cpf,
        null as cnpj_root,
        null as masked_cpf,
        status as category,
        is_adverse,
        status_on as starts_on,
        null as ends_on,
        status_on as in_force_from,
        null as in_force_until,
        true as is_current,
        null as party_kind,
        null as countries,
        null as birth_dates,
        null as passports
    from {{ ref('defendants') }}
),

written_births as (
    select
        entry_key,
        born,
        -- Circa is taken as two years either way.
        cast({{ regexp_group('born', '([0-9]{4})') }} as int64)
        - if(born like 'circa%', 2, 0) as first_year,
        cast({{ regexp_group('born', '.*([0-9]{4})') }} as int64)
        + if(born like 'circa%', 2, 0) as last_year
    from entries
    cross join unnest({{ parted_values('birth_dates') }}) as born
    where birth_dates is not null
),

births as (
    select
        entry_key,
        {{ joined_column(
            "if(" ~ regexp_contains('born', '^[-0-9]+$') ~ ", born, cast(year as string))"
        ) }} as birth_dates
    from ({{ row_per_number('written_births', 'first_year', 'last_year', 'year') }})
    group by entry_key
),

documented as (
    select distinct entry_key from {{ ref('listing_documents') }}
)

select
    entries.kind,
    entries.entry_key,
    entries.list,
    entries.entry_id,
    entries.name,
    entries.cpf,
    entries.cnpj_root,
    entries.masked_cpf,
    entries.category,
    entries.is_adverse,
    entries.starts_on,
    entries.ends_on,
    entries.in_force_from,
    entries.in_force_until,
    entries.is_current,
    {{ party_name_key('entries.name') }} as name_key,
    documented.entry_key is null and entries.masked_cpf is null as is_name_only,
    entries.party_kind,
    {{ parted_values('entries.countries') }} as countries,
    {{ parted_values('births.birth_dates') }} as birth_dates,
    {{ parted_values(
        regexp_replace_all('upper(entries.passports)', '[^0-9A-Z;]', '')
    ) }} as passports
from entries
left join documented on entries.entry_key = documented.entry_key
left join births on entries.entry_key = births.entry_key
