select
    holding_id,
    tax_number,
    farmer,
    name,
    code,
    geocode,
    kind,
    is_plant,
    first_movement_on,
    last_movement_on,
    permits,
    '{{ supply_chain_vintage() }}' as first_vintage,
    '{{ supply_chain_vintage() }}' as load_version
from {{ ref('holdings') }}
