select
    entry_key,
    list,
    entry_id,
    name,
    name_key,
    name_kind,
    is_weak
from {{ ref('name_history') }}
where is_current
