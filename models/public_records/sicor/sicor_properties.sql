with operations as (
    select
        ref_bacen,
        nu_ordem,
        {{ record_date('dt_emissao') }} as issued_on
    from {{ source('sicor', 'sicor_operations') }}
),

financed as (
    select
        {{ document_or_root('land.cd_cnpj_cpf') }} as spelling,
        land.cd_car,
        count(*) as mentions,
        min(operations.issued_on) as first_credit_on,
        max(operations.issued_on) as last_credit_on,
        max(land.load_version) as load_version
    from {{ source('sicor', 'sicor_land') }} as land
    left join operations
        on land.ref_bacen = operations.ref_bacen and land.nu_ordem = operations.nu_ordem
    where land.cd_car is not null
    group by land.cd_cnpj_cpf, land.cd_car
),

numbers as (
    {{ tax_numbers('select spelling from financed') }}
),

cleaned as (
    select
        financed.*,
        coalesce(numbers.cnpj_root, numbers.tax_number) as document,
        {{ car_code('financed.cd_car') }} as car_code
    from financed
    inner join numbers on financed.spelling = numbers.spelling
    where numbers.kind in ('cpf', 'cnpj', 'masked_cnpj')
)

select
    document,
    car_code,
    cast(sum(mentions) as int64) as operations,
    if(length(document) = 11, 'cpf', 'cnpj_root') as document_kind,
    substr(car_code, 4, 7) as geocode,
    min(first_credit_on) as first_credit_on,
    max(last_credit_on) as last_credit_on,
    max(load_version) as load_version
from cleaned
where car_code like '__-_______-%'
group by document, car_code
