with farms as (
    select * from {{ ref('farms') }}
),

entries as (
    select * from {{ ref('adverse_entries') }}
),

same_digits as (
    select
        farms.party_key,
        entries.entry_key,
        farms.farmer as name,
        listings.name as other_name
    from farms
    inner join {{ ref('listings') }} as listings on farms.masked_cpf = listings.masked_cpf
    inner join entries on listings.entry_key = entries.entry_key
),

agreeing_names as (
    {{ compare_names('select name, other_name from same_digits') }}
),

by_name as (
    select
        same_digits.party_key,
        same_digits.entry_key,
        'name_and_digits' as kind,
        'owner_name' as basis
    from same_digits
    inner join agreeing_names
        on
            same_digits.name = agreeing_names.name
            and same_digits.other_name = agreeing_names.other_name

    union all

    select
        farms.party_key,
        entries.entry_key,
        'name_and_place' as kind,
        'owner_name' as basis
    from {{ ref('name_matches') }} as matches
    inner join {{ ref('end_spellings') }} as spellings on matches.name = spellings.farmer
    inner join farms on spellings.party_key = farms.party_key
    inner join entries on matches.entry_key = entries.entry_key
    left join {{ ref('links') }} as rejected
        on
            entries.entry_key = rejected.left_id
            and farms.listing_key = rejected.right_id
            and rejected.verdict = 'rejected'
    where
        rejected.link_id is null
        -- Where either has no municipality, the farm's name stands for the place.
        and coalesce(entries.geocode = farms.geocode, entries.farm_key = farms.farm_key)
),

by_farm as (
    select
        farms.party_key,
        listed.entry_key,
        'listed_farm' as kind,
        'establishment_code' as basis
    from {{ ref('linked_entries') }} as listed
    inner join farms on listed.site_key = farms.site_key
    where
        listed.party_key != farms.party_key
        and listed.place != 'elsewhere'
        and listed.relation in ('self', 'owner')
        and listed.link_tier != 'candidate'

    union all

    select
        farms.party_key,
        entries.entry_key,
        'listed_farm' as kind,
        'farm_name' as basis
    from entries
    inner join farms on entries.geocode = farms.geocode and entries.farm_key = farms.farm_key
),

fits as (
    select * from by_name
    union all
    select * from by_farm
),

own_entries as (
    select distinct
        party_key,
        entry_key
    from {{ ref('linked_entries') }}
    where relation = 'self' and link_tier != 'candidate'
)

select
    fits.party_key,
    fits.entry_key,
    fits.kind,
    fits.basis,
    {{ place_of('entries', 'farms') }} as place
from fits
inner join farms on fits.party_key = farms.party_key
inner join entries on fits.entry_key = entries.entry_key
left join own_entries
    on fits.party_key = own_entries.party_key and fits.entry_key = own_entries.entry_key
where own_entries.party_key is null
qualify row_number() over (
    partition by fits.party_key, fits.entry_key order by {{ kind_rank('fits.kind') }}, fits.basis
) = 1
