select
    parties.party_key,
    parties.listing_key,
    parties.farmer,
    parties.geocode,
    sites.site_key,
    municipalities.state,
    if(parties.tax_number_kind = 'masked_cpf', parties.tax_number, null) as masked_cpf,
    {{ farm_key('parties.name') }} as farm_key
from {{ ref('parties') }} as parties
inner join {{ ref('sites') }} as sites on parties.party_key = sites.party_key
left join {{ ref('municipalities') }} as municipalities on parties.geocode = municipalities.geocode
