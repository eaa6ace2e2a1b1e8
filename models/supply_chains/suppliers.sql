select
    {{ plant_columns('plant') }},
    supply.species,
    supply.year,
    supply.tier,
    {{ party_columns('supplier', 'supplier_id') }},
    supplier.code,
    supply.head,
    supply.head_at_most,
    supply.is_possible_only,
    supply.through_gathering,
    supply.changes_owner,
    supply.permit_head,
    supply.permits
from {{ ref('supply') }} as supply
inner join {{ ref('parties') }} as plant on supply.plant_key = plant.party_key
inner join {{ ref('parties') }} as supplier on supply.origin_key = supplier.party_key
where supply.is_known
