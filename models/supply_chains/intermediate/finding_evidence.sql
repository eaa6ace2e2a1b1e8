select
    found.movement_key,
    found.entry_key,
    {{ party_columns('supplier', 'supplier_id') }},
    supplier.code,
    supplier.listing_key,
    town.name as city,
    town.state,
    movement.species,
    movement.permit_id,
    movement.head as permit_head,
    movement.transport_date,
    movement.row_source,
    movement.source_file,
    {{ party_columns('buyer', 'buyer_id', 'buyer_') }},
    entry.entry_id,
    entry.name as listed_name,
    entry.category,
    entry.starts_on,
    entry.ends_on,
    entry.has_unknown_dates,
    entry.property_name as entry_property_name,
    entry.geocode as entry_geocode,
    entry.load_version as list_version,
    found.list,
    found.subject,
    found.link_tier,
    found.basis,
    found.relation,
    found.matched_on,
    found.owner_name,
    found.owner_role,
    found.place,
    if(found.subject = 'environment', entry.geocode = supplier.geocode, null)
        as in_same_municipality,
    row_number() over (
        partition by found.movement_key order by {{ by_gravity('found') }}
    ) = 1 as is_gravest
from {{ ref('movement_findings') }} as found
inner join {{ ref('adverse_entries') }} as entry on found.entry_key = entry.entry_key
inner join {{ ref('movements') }} as movement on found.movement_key = movement.movement_key
inner join {{ ref('parties') }} as supplier on movement.origin_key = supplier.party_key
inner join {{ ref('parties') }} as buyer on movement.destination_key = buyer.party_key
left join {{ ref('municipalities') }} as town on supplier.geocode = town.geocode
