{% set also_known = '(?i)[(\\s,](?:(?:[afn][./]k[./]a|d[./]b[./]a)[./]?'
    ~ '|(?:(?:also|formerly|now|previously) )?(?:known|doing business|operating|trading) as|formerly):?\\s' %}

with published as (
    select
        *,
        {{ bare_code('supp_id') }} as supplier_id,
        -- `*123` marks a footnote.
        {{ parted_values(regexp_replace_all(
            regexp_replace_all('supp_name', '[*]+[0-9]*|(?i)^M(?:r|s|rs)[.]? ', ''), also_known, ';'
        )) }} as written_names
    from ({{ published_rows(source('world_bank', 'world_bank')) }})
),

named as (
    select
        *,
        {{ array_of_each('written_names', regexp_replace_all(
            regexp_replace_all('item', '[\\s,(]+$', ''), '^([^(]*)[)]$', '\\1'
        )) }} as party_names
    from published
),

aliases as (
    select
        named.load_version,
        named.supplier_id as entry_id,
        party_name as name,
        'alias' as name_kind,
        false as is_weak
    from named
    cross join unnest(named.party_names) as party_name
)

{{ list_entries(
    'world_bank',
    rows='named',
    aliases='aliases',
    id_names='party',
    entry_id='coalesce(supplier_id, supp_name)',
    name=array_item('party_names', 0),
    party_kind="case upper(supp_type_code) when 'F' then 'organisation' when 'I' then 'person' end",
    category="case upper(inelig_flg) when 'X' then 'Cross-debarment' when 'O' then 'Other sanction'"
        ~ " else 'Debarment' end",
    status='supp_elig_stat',
    starts=english_day('debar_from_date'),
    ends='if(' ~ regexp_contains('debar_to_date', '(?i)2999|ongoing|permanent|indefinite') ~ ', null, '
        ~ english_day('debar_to_date') ~ ')',
    authority="'World Bank'",
    description='debar_reason',
    address="array_to_string([supp_addr, supp_city], ', ')",
    country='country_name',
    countries='upper(country_name)',
    brazilian_ids=brazilian_ids_in("if(upper(country_name) = 'BRAZIL', supp_name, null)")
) }}
