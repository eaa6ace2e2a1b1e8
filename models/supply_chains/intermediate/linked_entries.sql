select
    farms.party_key,
    farms.site_key,
    links.entry_key,
    links.relation,
    links.matched_on,
    links.link_tier,
    links.owner_name,
    links.owner_role,
    links.depth,
    links.owned_from,
    links.owned_until,
    {{ place_of('entries', 'farms') }} as place
from {{ ref('farms') }} as farms
inner join {{ ref('party_listings') }} as links on farms.listing_key = links.party
inner join {{ ref('adverse_entries') }} as entries on links.entry_key = entries.entry_key
