{{ config(materialized='view') }}

select
    partnership_id,
    cnpj_root,
    partner_kind,
    partner_name,
    partner_document,
    partner_cnpj_root,
    role_code,
    role,
    entered_on,
    country_code,
    country,
    representative_document,
    representative_name,
    representative_role_code,
    representative_role,
    age_band,
    release_date,
    load_version
from {{ ref('partner_history') }}
where valid_to is null
