select
    link_id as hit_key,
    verdict,
    note,
    reviewer,
    cast(landed_at as date) as judged_on
from {{ source('review', 'hit_verdicts') }}
qualify row_number() over (partition by link_id order by import_number desc) = 1
