select
    car_code,
    protocol || ':' || criterion as rule_id,
    layer,
    feature_id,
    feature_name,
    result,
    reason,
    year,
    hectares,
    earliest_on,
    latest_on,
    ended_on,
    authorisations,
    '{{ supply_chain_vintage() }}' as load_version
from {{ ref('geo_findings') }}
where car_code in (select tied.car_code from {{ ref('geo_holding_properties') }} as tied)
