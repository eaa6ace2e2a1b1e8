with checks as (
    select
        car_code,
        string_agg(if(is_covered, null, layer), ' ' order by layer) as unchecked_layers
    from {{ ref('geo_property_checks') }}
    where car_code in (select placed.car_code from {{ ref('geo_holding_properties') }} as placed)
    group by car_code
)

select
    tied.car_code,
    properties.hectares is not null as is_mapped,
    properties.hectares,
    properties.status,
    properties.longitude,
    properties.latitude,
    checks.unchecked_layers,
    '{{ supply_chain_vintage() }}' as load_version
from (select distinct car_code from {{ ref('geo_holding_properties') }}) as tied
left join {{ ref('geo_properties') }} as properties on tied.car_code = properties.car_code
left join checks on tied.car_code = checks.car_code
