{{ config(alias='clearing_permits') }}

with permits as (
    -- A file may have a row for each species, and two files the same authorisation.
    select *
    from {{ ref('stg_clearing_permits__permits') }}
    where fault is null
    qualify
        row_number() over (
            partition by permit_number, car_code, written_document
            order by
                release_date desc,
                landed_at desc,
                status_on desc nulls last,
                valid_until desc nulls last,
                hectares desc nulls last,
                record_key asc
        ) = 1
),

documents as ({{ tax_numbers('select written_document as spelling from permits') }})

select
    permits.permit_number,
    permits.car_code,
    if(documents.kind in ('cpf', 'cnpj'), documents.tax_number, null) as document,
    permits.holder_name,
    permits.property_name,
    permits.state,
    permits.municipality,
    {{ regexp_group('permits.car_code', '^[A-Z]{2}-([0-9]{7})-') }} as geocode,
    permits.issued_on,
    permits.valid_until,
    permits.status,
    permits.hectares,
    permits.purpose,
    permits.biome,
    permits.longitude,
    permits.latitude
from permits
left join documents on permits.written_document = documents.spelling
