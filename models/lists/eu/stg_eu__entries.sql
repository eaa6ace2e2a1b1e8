with published as (
    select
        *,
        {{ bare_code('entity_logicalid') }} as party_id,
        if(upper(birthdate_circa) in ('YES', 'TRUE'), 'circa ', '') || coalesce(
            cast({{ parse_date('birthdate_birthdate') }} as string),
            birthdate_year || coalesce('-' || lpad(birthdate_month, 2, '0'), ''),
            birthdate_yearrangefrom || ' to ' || birthdate_yearrangeto
        ) as born,
        -- A year such as 1339 is of the Persian or Islamic calendar.
        coalesce(upper(birthdate_calendartype), 'GREGORIAN') = 'GREGORIAN' as is_gregorian,
        {{ regexp_group('identification_number', '^([^(]*[0-9A-Z])') }} as id_number,
        nullif(
            upper(coalesce(citizenship_countrydescription, address_countrydescription)), 'UNKNOWN'
        ) as country_name
    from ({{ published_rows(source('eu', 'eu_sanctions')) }})
),

main_names as (
    -- The list marks no name as the main one: take the oldest, in English if there is one.
    select
        party_id,
        load_version,
        namealias_wholename as main_name
    from published
    where namealias_wholename is not null
    qualify row_number() over (
        partition by load_version, party_id
        order by
            coalesce(namealias_namelanguage, 'EN') != 'EN',
            length(namealias_logicalid),
            namealias_logicalid,
            namealias_wholename
    ) = 1
),

parties as (
    select
        published.party_id,
        published.load_version,
        1 as copies,
        min(main_names.main_name) as main_name,
        min(published.entity_eu_referencenumber) as reference_number,
        min(published.entity_subjecttype) as subject_type,
        min(published.entity_regulation_programme) as programme,
        -- The regulation's own date is that of its latest amendment, so it cannot stand in.
        min(published.entity_designationdate) as designated,
        min(published.entity_remark) as remark,
        coalesce(
            min(published.citizenship_countrydescription),
            min(published.address_countrydescription)
        ) as country,
        {{ joined_column('published.country_name') }} as countries,
        {{ joined_column('if(published.is_gregorian, published.born, null)') }} as birth_dates,
        {{ joined_column(
            "if(lower(published.identification_typecode) = 'passport', published.id_number, null)"
        ) }} as passports,
        {{ joined_column(
            "if(published.identification_countryiso2code = 'BR' and length(published.id_number) >= 11,"
            ~ ' published.id_number, null)'
        ) }} as brazilian_ids,
        max(published.release_date) as release_date,
        max(published.first_load_version) as first_load_version,
        max(published.removed_on) as removed_on
    from published
    left join main_names
        on
            published.load_version = main_names.load_version
            and published.party_id = main_names.party_id
    group by published.load_version, published.party_id
),

aliases as (
    select
        load_version,
        party_id as entry_id,
        namealias_wholename as name,
        'alias' as name_kind,
        coalesce({{ regexp_contains('namealias_remark', '(?i)\\blow?[ -]+quality') }}, false)
            as is_weak
    from published
)

{{ list_entries(
    'eu',
    rows='parties',
    aliases='aliases',
    id_names='party',
    entry_id='party_id',
    name='main_name',
    party_kind="if(upper(subject_type) = 'P', 'person', 'organisation')",
    category='programme',
    starts='designated',
    authority="'European Union'",
    case_number='reference_number',
    description='remark',
    country='country',
    countries='countries',
    birth_dates='birth_dates',
    passports='passports',
    brazilian_ids='brazilian_ids'
) }}
