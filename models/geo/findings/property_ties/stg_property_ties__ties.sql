with written as (
    select
        *,
        coalesce(tax_number, {{ at_cnpj_width('cnpj') }}, cpf) as spelling
    from ({{ published_rows(source('property_ties', 'property_ties')) }})
),

numbers as ({{ tax_numbers('select spelling from written') }}),

cleaned as (
    select distinct
        {{ car_code('written.car_code') }} as car_code,
        numbers.tax_number,
        numbers.kind as tax_number_kind,
        written.establishment_code,
        {{ establishment_code_key(bare_code('written.establishment_code')) }} as code_key
    from written
    left join numbers on written.spelling = numbers.spelling
)

select
    *,
    case
        when not {{ is_federal_car_code('car_code') }} then 'has no federal CAR code'
        when {{ regexp_contains('establishment_code', '[0-9][Ee][+][0-9]') }}
            then 'has an establishment code that a spreadsheet has cut'
        when code_key is null and coalesce(tax_number_kind, '') not in ('cpf', 'cnpj')
            then 'has neither a valid CPF or CNPJ nor an establishment code'
    end as fault
from cleaned
