select
    {{ site_of_herd('origin_herd') }} as origin_site,
    origin_herd,
    origin_key,
    species,
    departure_key,
    inflow,
    origin_share,
    leaves_yard,
    head_at_most,
    {{ onward_lot_columns() | join(', ') }}
from {{ ref('flows') }}
{{ preferably_ordered_by('origin_herd') }}
