with parties as (
    select
        parties.party_key,
        parties.tax_number,
        parties.geocode,
        parties.identified_by,
        sites.site_key,
        sites.owner_key,
        sites.is_holding
    from {{ ref('parties') }} as parties
    inner join {{ ref('sites') }} as sites on parties.party_key = sites.party_key
),

same_owner as (
    select
        buyers.party_key as buyer_key,
        sellers.party_key as seller_key
    from parties as buyers
    inner join parties as sellers
        on buyers.tax_number = sellers.tax_number and buyers.owner_key = sellers.owner_key
    where
        coalesce(buyers.geocode = sellers.geocode, true)
        and (buyers.site_key != sellers.site_key or not buyers.is_holding)
        -- Two codes are two farms.
        and not coalesce(buyers.identified_by = 'code' and sellers.identified_by = 'code', false)
),

-- So are two holdings that a permit moves animals between.
trading as (
    select distinct
        least(origin_key, destination_key) as first_key,
        greatest(origin_key, destination_key) as second_key
    from {{ ref('movements') }}
    where
        origin_key in (select same_owner.buyer_key from same_owner)
        and destination_key in (select same_owner.buyer_key from same_owner)
        and origin_holding_id is not null
        and destination_holding_id is not null
)

select
    same_owner.buyer_key,
    same_owner.seller_key,
    true as is_renamed
from same_owner
left join trading
    on
        least(same_owner.buyer_key, same_owner.seller_key) = trading.first_key
        and greatest(same_owner.buyer_key, same_owner.seller_key) = trading.second_key
where trading.first_key is null

union all

select
    buyers.party_key as buyer_key,
    sellers.party_key as seller_key,
    false as is_renamed
from parties as buyers
inner join parties as sellers on buyers.site_key = sellers.site_key
where buyers.is_holding
