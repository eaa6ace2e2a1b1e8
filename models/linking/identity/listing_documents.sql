with entries as (
    select * from {{ ref('entry_history') }}
),

written as (
    select
        entry_key,
        spelling
    from entries
    cross join unnest({{ parted_values('brazilian_ids') }}) as spelling
    where brazilian_ids is not null
),

numbers as (
    {{ tax_numbers('select spelling from written') }}
)

select
    entry_key,
    coalesce(cnpj_root, document) as party
from entries
where document_kind in ('cpf', 'cnpj')

union distinct

select
    written.entry_key,
    coalesce(numbers.cnpj_root, numbers.tax_number) as party
from written
inner join numbers on written.spelling = numbers.spelling
where numbers.kind in ('cpf', 'cnpj')
