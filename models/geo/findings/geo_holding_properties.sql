{{ config(alias='holding_properties') }}

with farms as (
    select
        holding_id,
        geocode,
        if(tax_number_kind = 'cpf', tax_number, cnpj_root) as party,
        count(*) over (
            partition by if(tax_number_kind = 'cpf', tax_number, cnpj_root), geocode
        ) > 1 as has_neighbours
    from {{ ref('holdings') }}
    where kind = 'farm'
),

registered as (
    select
        'sicor' as method,
        document,
        car_code
    from {{ ref('sicor_properties') }}

    union all

    select
        'clearing_permits' as method,
        document,
        car_code
    from {{ ref('geo_clearing_permits') }}

    union all

    select
        'ldi' as method,
        document,
        car_code
    from {{ ref('stg_para_ldi__entries') }}
    where is_latest and document_kind in ('cpf', 'cnpj')
),

ties as (
    {% for end in permit_ends() %}
        select distinct
            {{ end }}_holding_id as holding_id,
            {{ end }}_car_code as car_code,
            'permit' as method,
            1 as standing,
            false as fits_several
        from {{ ref('movements') }}
        where {{ end }}_holding_id is not null and {{ end }}_car_code is not null

        union all
    {% endfor %}

    select
        holding_id,
        car_code,
        'property_ties' as method,
        case when matched_on = 'establishment_code' then 1 when is_near then 2 else 3 end
            as standing,
        fits_several
    from {{ ref('geo_user_ties') }}
    where holding_id is not null

    union all

    -- An owner with two farms in the municipality may have registered the land of either.
    select
        farms.holding_id,
        registered.car_code,
        registered.method,
        4 as standing,
        farms.has_neighbours as fits_several
    from registered
    inner join farms
        on
            if(length(registered.document) = 11, registered.document, left(registered.document, 8))
            = farms.party
            and substr(registered.car_code, 4, 7) = farms.geocode
),

best_ties as (
    select * from ties
    where {{ is_federal_car_code('car_code') }}
    qualify rank() over (partition by holding_id order by standing) = 1
),

pairs as (
    select
        holding_id,
        car_code,
        min(method) as method,
        countif(not fits_several) = 0 as fits_several,
        count(*) over (partition by holding_id) as candidates
    from best_ties
    group by holding_id, car_code
)

select
    pairs.holding_id,
    pairs.car_code,
    pairs.method,
    pairs.candidates,
    pairs.candidates > 1 or pairs.fits_several as is_candidate,
    properties.hectares is not null as is_mapped
from pairs
left join {{ ref('geo_properties') }} as properties on pairs.car_code = properties.car_code
