select
    total_id,
    source,
    kind,
    document,
    name,
    other_name,
    records,
    cast(amount as {{ column_type('float64') }}) as amount,
    records_not_counted,
    first_date,
    last_date,
    load_version
from {{ ref('record_totals') }}
where subject_id in (
    select links.subject_id from {{ ref('record_links') }} as links
    where links.tier != 'candidate'
)
