{{ config(alias='user_ties') }}

with ties as (
    select
        *,
        row_number() over (order by car_code, tax_number, establishment_code) as tie_key,
        substr(car_code, 1, 2) as state,
        substr(car_code, 4, 7) as geocode
    from {{ ref('stg_property_ties__ties') }}
),

farms as (
    select
        holdings.holding_id,
        holdings.tax_number,
        holdings.geocode,
        holdings.state,
        sites.code_key,
        sites.is_shared_code
    from {{ ref('holdings') }} as holdings
    inner join {{ ref('parties') }} as parties on holdings.holding_id = parties.holding_id
    inner join {{ ref('sites') }} as sites on parties.party_key = sites.party_key
    where holdings.kind = 'farm'
),

fits as (
    -- Each state numbers its own establishments, and a settlement has one code for many farms.
    select
        ties.tie_key,
        farms.holding_id,
        'establishment_code' as matched_on,
        coalesce(farms.state = ties.state, true) as is_near
    from ties
    inner join farms on ties.code_key = farms.code_key
    where
        ties.fault is null
        and (
            ties.tax_number = farms.tax_number
            or (not farms.is_shared_code and coalesce(farms.state = ties.state, true))
        )

    union all

    select
        ties.tie_key,
        farms.holding_id,
        'tax_number' as matched_on,
        coalesce(farms.geocode = ties.geocode, false) as is_near
    from ties
    inner join farms on ties.tax_number = farms.tax_number
    where ties.fault is null and (ties.code_key is null or farms.code_key is null)
),

best_fits as (
    -- An owner's farm in the property's own municipality rules out the owner's others.
    select * from fits
    qualify rank() over (partition by tie_key order by matched_on asc, is_near desc) = 1
)

select
    ties.car_code,
    ties.tax_number,
    ties.establishment_code,
    best_fits.holding_id,
    best_fits.matched_on,
    best_fits.is_near,
    best_fits.matched_on = 'tax_number'
    and count(*) over (partition by ties.tie_key) > 1 as fits_several,
    coalesce(ties.fault, if(best_fits.holding_id is null, 'fits no farm in the permits', null))
        as why_unused
from ties
left join best_fits on ties.tie_key = best_fits.tie_key
