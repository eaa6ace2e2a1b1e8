select
    holding_id,
    car_code,
    method,
    is_candidate,
    '{{ supply_chain_vintage() }}' as load_version
from {{ ref('geo_holding_properties') }}
