with parties as (
    {{ published_rows(source('un', 'un_parties')) }}
),

written_names as (
    select
        load_version,
        reference_number as entry_id,
        alias_name as name,
        if(quality = 'f.k.a.', 'former', 'alias') as name_kind,
        coalesce(quality = 'Low', false) as is_weak
    from ({{ published_rows(source('un', 'un_aliases')) }})

    union all

    select
        load_version,
        reference_number as entry_id,
        name_original_script as name,
        'original_script' as name_kind,
        false as is_weak
    from parties
),

unbracketed as (
    select
        *,
        {{ regexp_replace_all('name', '(?i),? born .*|original script:', '') }} as spellings,
        -- Brackets at the end may hold the name again, in another script or several spellings.
        ends_with(name, ')') and {{ regexp_contains('name', ';|[^\\PL\\p{Latin}\\p{Common}]') }}
            as has_bracketed_names
    from written_names
),

aliases as (
    select
        load_version,
        entry_id,
        spelling as name,
        name_kind,
        is_weak
    from unbracketed
    cross join unnest({{ parted_values(
        "if(has_bracketed_names, translate(spellings, '()', ';;'), spellings)"
    ) }}) as spelling
)

{{ list_entries(
    'un',
    rows='parties',
    aliases='aliases',
    id_names='party',
    entry_id='reference_number',
    name=regexp_replace_all(
        "array_to_string([first_name, second_name, third_name, fourth_name], ' ')", '\\s+', ' '
    ),
    party_kind="if(upper(element) = 'INDIVIDUAL', 'person', 'organisation')",
    category='un_list_type',
    starts='listed_on',
    authority="'UN Security Council'",
    description='comments1',
    country='coalesce(nationality, ' ~ regexp_group('country', '^([^;]+)') ~ ')',
    countries=joined_values(parted_values(
        "upper(array_to_string([nationality, country], '; '))"
    )),
    birth_dates=joined_values(regexp_groups(
        "array_to_string([birth_date, birth_year, "
        ~ "left(birth_from_year, 4) || ' to ' || right(birth_to_year, 4)], '; ')",
        '(?:^|; )([0-9]{4}(?:-[0-9]{2}-[0-9]{2}| to [0-9]{4})?)'
    )),
    passports=joined_values(regexp_groups(
        'passport', '((?:\\b[A-Z]{1,3}[ -]?)?[0-9][-/ 0-9A-Z]{3,}[0-9A-Z]\\b)'
    ))
) }}
