with holdings as (
    select * from {{ ref('parties') }}
    where holding_id is not null
),

register_entries as (
    select
        holdings.party_key,
        register.sif_number,
        register.name
    from holdings
    inner join {{ ref('slaughterhouses') }} as register on holdings.cnpj_root = register.cnpj_root
    where
        holdings.is_plant
        and (
            holdings.tax_number = register.cnpj
            or holdings.stated_sif = register.sif_number
            or (holdings.tax_number_kind = 'masked_cnpj' and holdings.geocode = register.geocode)
        )
    qualify rank() over (
        partition by holdings.party_key
        order by
            coalesce(holdings.stated_sif = register.sif_number, false) desc,
            coalesce(holdings.geocode = register.geocode, false) desc,
            coalesce(register.slaughters, false) desc
    ) = 1
),

registrations as (
    -- Two entries that fit equally well mean that we do not know which is this plant.
    select
        party_key,
        min(sif_number) as sif_number,
        min(name) as name
    from register_entries
    group by party_key
    having count(*) = 1
)

select
    holdings.holding_id,
    holdings.identified_by,
    holdings.tax_number,
    holdings.tax_number_kind,
    holdings.cnpj_root,
    holdings.farmer,
    holdings.name,
    holdings.code,
    holdings.geocode,
    municipalities.name as city,
    municipalities.state,
    sites.site_id,
    holdings.first_movement_on,
    holdings.last_movement_on,
    holdings.permits,
    holdings.is_plant or sites.is_port as is_plant,
    case
        when holdings.is_plant then 'plant'
        when sites.is_port then 'port'
        when sites.is_gathering then 'gathering'
        else 'farm'
    end as kind,
    coalesce(registrations.sif_number, holdings.stated_sif) as sif_number,
    case
        when registrations.sif_number is not null then 'register'
        when holdings.stated_sif is not null then 'permits'
    end as sif_source,
    coalesce(companies.name, registrations.name) as company_name
from holdings
inner join {{ ref('sites') }} as sites on holdings.party_key = sites.party_key
left join registrations on holdings.party_key = registrations.party_key
left join {{ ref('municipalities') }} as municipalities on holdings.geocode = municipalities.geocode
left join {{ ref('companies') }} as companies on holdings.cnpj_root = companies.cnpj_root
