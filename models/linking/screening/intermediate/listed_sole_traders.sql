with named as (
    select
        entry_key,
        list,
        {{ cpf_in_name('name') }} as cpf,
        {{ name_of_sole_trader('name') }} as name
    from {{ ref('listings') }}
    where cpf is null
)

select * from named
where {{ is_valid_cpf('cpf') }}
