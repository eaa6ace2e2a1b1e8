with published as (
    select
        *,
        nullif(array_to_string([name_1, name_2, name_3, name_4, name_5, name_6], ' '), '')
            as latin_name,
        -- An unknown day or month is written as letters or zeros.
        coalesce(
            cast({{ parse_date('dob') }} as string),
            {{ regexp_group('dob', '([0-9]{4})$') }}
            || coalesce('-' || {{ regexp_group('dob', '/(0[1-9]|1[0-2])/') }}, '')
        ) as born,
        array_to_string([national_id, national_id_note, business_number], ' ') as identifiers
    from ({{ published_rows(source('uk', 'uk_sanctions')) }})
),

ranked as (
    select
        *,
        first_value(coalesce(latin_name, name_non_latin_script)) over (
            partition by load_version, unique_id
            order by
                latin_name is null,
                lower(name_type) is distinct from 'primary name',
                latin_name,
                name_non_latin_script
        ) as main_name,
        first_value(date_designated) over (
            partition by load_version, unique_id
            order by {{ parse_date('date_designated') }} nulls last, date_designated nulls last
        ) as designated
    from published
),

parties as (
    select
        unique_id,
        main_name,
        designated,
        first_load_version,
        load_version,
        release_date,
        removed_on,
        1 as copies,
        lower(min(designation_type)) as designation,
        min(replace(sanctions_imposed, '|', '; ')) as measures,
        min(reasons) as grounds,
        coalesce(min(nationalities), min(address_country)) as country,
        {{ joined_column('regime_name') }} as regimes,
        {{ joined_column("upper(array_to_string([nationalities, address_country], '; '))") }}
            as places,
        {{ joined_column('born') }} as birth_dates,
        {{ joined_column('passport_number') }} as passports,
        {{ joined_column(
            'if(' ~ regexp_contains('identifiers', '(?i)bra[sz]il|CPF|CNPJ') ~ ', identifiers, null)'
        ) }} as brazilian_identifiers
    from ranked
    group by all
),

aliases as (
    select
        published.load_version,
        published.unique_id as entry_id,
        spelling as name,
        'alias' as name_kind,
        coalesce(lower(published.alias_strength) like 'low%', false) as is_weak
    from published
    cross join unnest([published.latin_name, published.name_non_latin_script]) as spelling
    group by all
)

{{ list_entries(
    'uk',
    rows='parties',
    aliases='aliases',
    id_names='party',
    entry_id='unique_id',
    name='main_name',
    party_kind="case designation when 'individual' then 'person' when 'ship' then 'vessel'"
        ~ " when 'entity' then 'organisation' end",
    category='regimes',
    status='measures',
    starts='designated',
    authority="'United Kingdom'",
    description=without_html_entities('grounds'),
    country='country',
    countries=joined_values(parted_values("replace(places, '|', ';')")),
    birth_dates='birth_dates',
    passports='passports',
    brazilian_ids=brazilian_ids_in('brazilian_identifiers')
) }}
