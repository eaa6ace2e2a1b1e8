with parties as (
    {{ published_rows(source('un', 'un_parties')) }}
),

aliases as (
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
    country='coalesce(nationality, ' ~ regexp_group('country', '^([^;]+)') ~ ')'
) }}
