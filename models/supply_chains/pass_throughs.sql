with transfers as (
    select * from {{ plant_tiers(is_listed_movement(), within_days=pass_through_days())[1] }}
),

candidates as (
    {{ exposures_in('transfers', ['plant_key', 'year']) }}
),

compared as (
    select
        candidates.*,
        listed.is_embargo,
        -- The entry that touches the seller touches the buyer too.
        at_buyer.entry_key is not null or seller.listing_key = buyer.listing_key as same_owner
    from candidates
    inner join {{ ref('listed_movements') }} as listed
        on candidates.movement_key = listed.movement_key and candidates.entry_key = listed.entry_key
    inner join {{ ref('movements') }} as onward on candidates.onward_key = onward.movement_key
    inner join {{ ref('parties') }} as seller on candidates.origin_key = seller.party_key
    inner join {{ ref('parties') }} as buyer on onward.origin_key = buyer.party_key
    left join {{ ref('listed_movements') }} as at_buyer
        on
            candidates.onward_key = at_buyer.movement_key
            and candidates.entry_key = at_buyer.entry_key
    -- A buyer with no valid tax number is not known to be unlisted.
    where buyer.listing_key is not null
),

listed_buyers as (
    select
        movement_key,
        {{ any_true('not is_embargo') }} as is_sanctioned,
        {{ any_true('is_embargo and coalesce(in_same_municipality, true)') }} as may_be_embargoed
    from {{ ref('listed_movements') }}
    group by movement_key
)

select
    compared.same_owner,
    {{ evidence_columns('compared') }},
    {{ plant_columns('plant') }},
    {{ day_number('compared.onward_date') }} - {{ day_number('compared.transport_date') }}
        as days_to_slaughter
from compared
inner join {{ ref('parties') }} as plant on compared.plant_key = plant.party_key
left join listed_buyers on compared.onward_key = listed_buyers.movement_key
where
    -- A sanction lists every farm of its owner. An embargo covers one area, so the owner's other
    -- farm counts as unlisted, provided that the area may be on the farm that the animals left.
    not coalesce(listed_buyers.is_sanctioned, false)
    and if(
        compared.same_owner,
        coalesce(compared.in_same_municipality, true),
        not coalesce(listed_buyers.may_be_embargoed, false)
    )
