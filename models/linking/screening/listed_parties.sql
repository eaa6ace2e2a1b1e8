select
    found.party,
    found.entry_key,
    listings.list,
    listings.entry_id,
    found.matched_on,
    found.relation,
    found.link_tier,
    found.evidence,
    found.owner_id,
    found.owner_name,
    found.owner_document,
    found.owner_role,
    found.depth,
    found.route,
    found.owned_from,
    found.owned_until,
    found.relation = 'owner' and found.owned_until is null as is_current_owner
from {{ ref('party_listings') }} as found
inner join {{ ref('listings') }} as listings on found.entry_key = listings.entry_key
left join {{ ref('ownership_stops') }} as stops on substr(found.route, -8) = stops.cnpj_root
where
    found.link_tier != 'candidate'
    and listings.kind = 'listing'
    and found.party not like '%:%'
    and found.relation in ('self', 'owner', 'officer')
    and stops.cnpj_root is null
