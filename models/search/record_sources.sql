{# That view counts every record, which is too slow to do for each question. #}
select
    source,
    title,
    is_loaded,
    nothing_found_means_none,
    periods,
    leaves_out,
    release_date
from {{ ref('record_coverage') }}
