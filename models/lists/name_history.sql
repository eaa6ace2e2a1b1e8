with listed as (
    {{ listed_rows(
        ['entry_key', 'list', 'entry_id', 'name', 'other_names', 'aliases', 'is_current'],
        where='is_latest'
    ) }}
),

spellings as (
    select
        entry_key,
        name,
        'primary' as name_kind,
        false as is_weak
    from listed

    union all

    select
        entry_key,
        other_name as name,
        'alias' as name_kind,
        false as is_weak
    from listed
    cross join unnest(other_names) as other_name

    union all

    select
        listed.entry_key,
        known_as.name,  -- noqa: RF01
        known_as.name_kind,  -- noqa: RF01
        known_as.is_weak  -- noqa: RF01
    from listed
    cross join {{ unnest_in_order('listed.aliases', 'known_as') }}
),

keyed as (
    select
        entry_key,
        name_kind,
        is_weak,
        trim(name) as name,
        {{ name_key('name') }} as name_key
    from spellings
)

select
    listed.entry_key,
    listed.list,
    listed.entry_id,
    keyed.name,
    keyed.name_key,
    keyed.name_kind,
    keyed.is_weak,
    listed.is_current
from keyed
inner join listed on keyed.entry_key = listed.entry_key
where keyed.name_key is not null
qualify row_number() over (
    partition by keyed.entry_key, keyed.name_key
    order by
        keyed.name_kind != 'primary',
        keyed.name is distinct from listed.name,
        keyed.is_weak,
        keyed.name_kind,
        keyed.name
) = 1
