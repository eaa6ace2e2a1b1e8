{# The origins of each chain, by tier. #}
{% macro traced_origins(reached, chain=[]) %}
    select
        supply.*,
        {{ unchecked_permits('supply', 'origin') }} as unchecked_permits
    from ({{ supply_by_origin(reached, chain) }}) as supply
    inner join {{ ref('parties') }} as origin on supply.origin_key = origin.party_key
{% endmacro %}


{# Some of those origins, with their names and places. #}
{% macro named_suppliers(origins) %}
    select
        origins.*,
        {{ party_columns('supplier', 'supplier_id') }},
        supplier.code,
        municipalities.name as city,
        municipalities.state
    from {{ origins }} as origins
    inner join {{ ref('parties') }} as supplier on origins.origin_key = supplier.party_key
    left join {{ ref('municipalities') }} as municipalities
        on supplier.geocode = municipalities.geocode
{% endmacro %}


{# The legs of the routes in `rows`, each with the holding where it ends. #}
{% macro named_legs(rows) %}
    select
        legs.*,
        {{ party_columns('stop', 'holding_id') }},
        stop.code
    from ({{ route_legs(rows) }}) as legs
    inner join {{ ref('parties') }} as stop on legs.destination_key = stop.party_key
{% endmacro %}
