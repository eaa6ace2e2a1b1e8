with written as (
    select
        entry_key,
        name,
        false as is_weak
    from {{ ref('listings') }}

    union all

    select
        entry_key,
        name,
        coalesce(is_weak, false) as is_weak
    from {{ ref('name_history') }}
),

keyed as (
    select
        *,
        {{ party_name_key('name') }} as name_key
    from written
)

select * from keyed
where name_key is not null
qualify row_number() over (partition by entry_key, name_key order by is_weak, name) = 1
