{# The key of the delivery in a lot's `onward_route`. #}
{% macro first_key_of(route) -%}
    cast(substr({{ route }}, 1, strpos({{ route }}, ',') - 1) as int64)
{%- endmacro %}


{# A row per leg of each distinct `route` in `rows`, from the supplier's own permit to the plant. #}
{% macro route_permits(rows) %}
    with routes as (
        select route, split(route, ',') as movement_keys
        from (select distinct route from {{ rows }})
    ),

    legs as (
        select
            route,
            array_length(movement_keys) - place + 1 as leg,
            cast({{ array_item('movement_keys', 'place - 1') }} as int64) as movement_key
        from ({{ row_per_number('routes', '1', 'array_length(movement_keys)', 'place') }})
    )

    select
        legs.*,
        movements.permit_id,
        movements.transport_date,
        movements.source_file,
        movements.origin_key,
        movements.destination_key,
        movements.ends_chain
    from legs
    inner join {{ ref('movements') }} as movements on legs.movement_key = movements.movement_key
{% endmacro %}


{# The same, with the stay that follows each leg. #}
{% macro route_legs(rows) %}
    with legs as ({{ route_permits(rows) }})

    select
        legs.route,
        legs.leg,
        legs.movement_key,
        legs.permit_id,
        legs.transport_date,
        legs.source_file,
        legs.origin_key,
        legs.destination_key,
        lead({{ day_number('legs.transport_date') }}) over onward
        - {{ day_number('legs.transport_date') }} as days,
        lots.enters_yard and not legs.ends_chain as is_gathering,
        coalesce(
            not lots.enters_yard and stop.owner_key != lead(seller.owner_key) over onward, false
        ) as changes_owner
    from legs
    inner join (
        select distinct movement_key, enters_yard
        from {{ ref('flows') }}
        where movement_key in (select movement_key from legs)
    ) as lots on legs.movement_key = lots.movement_key
    inner join {{ ref('sites') }} as seller on legs.origin_key = seller.party_key
    inner join {{ ref('sites') }} as stop on legs.destination_key = stop.party_key
    window onward as (partition by legs.route order by legs.leg)
{% endmacro %}
