{# CVM publishes its proceedings as they stand, and keeps those that have ended. #}
{% set cvm_max_age_days = 31 %}

with cvm_release as (
    select
        release_date,
        coalesce(dated_by != 'nobody', false) as is_date_known
    from ({{ accepted_releases('cvm_defendants') }})
    qualify row_number() over (order by release_date desc) = 1
),

cvm as (
    select
        count(*) > 0 as is_loaded,
        min(defendants.status_on) as first_status_on,
        max(if(cvm_release.is_date_known, cvm_release.release_date, null)) as release_date
    from {{ ref('defendants') }} as defendants
    cross join cvm_release
)

select
    list,
    subject,
    is_loaded,
    identifies_by,
    is_date_known,
    release_date,
    covers_from,
    clears_until,
    missing_tables
from {{ ref('coverage') }}

union all

select
    'cvm_proceedings' as list,
    'finance' as subject,
    is_loaded,
    'name' as identifies_by,
    release_date is not null as is_date_known,
    release_date,
    least(coalesce(first_status_on, release_date), release_date) as covers_from,
    release_date + {{ cvm_max_age_days }} as clears_until,
    null as missing_tables
from cvm
