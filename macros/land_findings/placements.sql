{#
    A placement puts something that happened on a day on a property, or on none. It has `tier`,
    `origin_key`, `movement_key`, `day`, `head`, `car_code`, `method` and `is_candidate`.
    A permit's own CAR code comes before the ties of its holding.
#}
{% macro placed_movements(reached) %}
    with moved as (
        select tier, movement_key, {{ exact_sum('head') }} as head, {{ any_true('is_unseen') }} as is_yard
        from {{ reached }} as reached
        where not is_unseen or lacks_sellers
        group by tier, movement_key
    ),

    permits as (
        select
            moved.*,
            movements.origin_key,
            movements.transport_date as day,
            -- An auction's land says nothing of the farms that sold there.
            if(moved.is_yard, null, movements.origin_holding_id) as holding_id,
            if(
                not moved.is_yard and {{ is_federal_car_code('movements.origin_car_code') }},
                movements.origin_car_code,
                null
            ) as own_code
        from moved
        inner join {{ ref('movements') }} as movements on moved.movement_key = movements.movement_key
    )

    select
        permits.tier,
        permits.origin_key,
        permits.movement_key,
        permits.day,
        permits.head,
        coalesce(permits.own_code, ties.car_code) as car_code,
        case
            when permits.is_yard then 'gathering'
            when permits.own_code is not null then 'permit'
            else ties.method
        end as method,
        coalesce(ties.is_candidate, false) as is_candidate
    from permits
    left join {{ ref('geo_holding_properties') }} as ties
        on if(permits.own_code is null, permits.holding_id, null) = ties.holding_id
{% endmacro %}


{#
    The placements of screened rows, whose `origin_key` is the row, in tier 0, where every rule
    applies. A row with no CAR code has the land of its party's holdings, as candidates.
#}
{% macro placed_rows() %}
    with given as (
        select row_id, coalesce({{ car_code('written') }}, written) as car_code
        from {cells}
        where column_kind = 'car'
    ),

    placed as (
        select row_id, car_code, 'given' as method from given

        union all

        select subjects.row_id, ties.car_code, ties.method
        from {ids} as ids
        inner join {subjects} as subjects on ids.subject_id = subjects.subject_id
        inner join {{ ref('parties') }} as parties on ids.party = parties.listing_key
        inner join {{ ref('geo_holding_properties') }} as ties on parties.holding_id = ties.holding_id
        where subjects.relation = 'self' and subjects.row_id not in (select row_id from given)
    )

    select
        0 as tier,
        row_id as origin_key,
        row_id as movement_key,
        {{ screening_day() }} as day,
        0.0 as head,
        car_code,
        min(method) as method,
        min(method) != 'given' as is_candidate
    from placed
    group by row_id, car_code
{% endmacro %}


{# The findings that count for each placement: in its tier, begun by its day, and not yet ended. #}
{% macro findings_on_the_day(placements) %}
    with hits as (
        select
            placements.tier,
            placements.origin_key,
            placements.movement_key,
            findings.*,
            case
                when findings.result = 'noted' then null
                when placements.is_candidate then 'candidate'
                when placements.day is null then 'undated_permit'
                when placements.day < findings.latest_on then 'may_be_later'
            end as doubt
        from {{ placements }} as placements
        inner join {{ ref('geo_findings') }} as findings on placements.car_code = findings.car_code
        where
            (placements.tier = 0 or placements.tier >= findings.first_tier)
            and coalesce(placements.tier <= findings.last_tier, true)
            and coalesce(placements.day >= findings.earliest_on, true)
            and coalesce(placements.day > findings.cut_off, true)
            and coalesce(placements.day < findings.ended_on, true)
    )

    select *, {{ land_gravity("if(doubt is null, result, 'uncertain')") }} as gravity from hits
{% endmacro %}


{# Each placement with its `gravity`, and with what could not be checked. #}
{% macro placement_results(placements, hits) %}
    {% set in_layer %}checks.is_covered and checks.layer ={% endset %}
    with needed as (
        select {{ rule_value('layers', 'string') }} as layers, {{ rule_value('clearing_from', 'date') }} as clearing_from
        from {{ ref('geo_rules') }}
        where criterion = 'coverage'
    ),

    by_property as (
        select
            checks.car_code,
            countif(checks.is_covered) as covered_layers,
            string_agg(
                if(not checks.is_covered and {{ is_one_of('checks.layer', 'needed.layers') }}, checks.layer, null),
                ' ' order by checks.layer
            ) as unchecked_layers,
            max(if(
                {{ in_layer }} 'prodes' and checks.covers_from > needed.clearing_from, checks.covers_from, null
            )) as clearing_unknown_before,
            max(if({{ in_layer }} 'prodes', checks.covers_until, null)) as prodes_until,
            max(if({{ in_layer }} 'deter', checks.covers_from, null)) as deter_from,
            max(if({{ in_layer }} 'deter', checks.covers_until, null)) as deter_until
        from {{ ref('geo_property_checks') }} as checks
        cross join needed
        where checks.car_code in (select car_code from {{ placements }})
        group by checks.car_code
    ),

    checks as (
        -- Alerts speak for the time since PRODES, if they leave no gap.
        select
            *,
            if(deter_from <= prodes_until + 1 and deter_until > prodes_until, deter_until, prodes_until)
                as clearing_known_until
        from by_property
    ),

    found as (
        select tier, movement_key, car_code, min(gravity) as gravity
        from {{ hits }}
        where result != 'noted'
        group by tier, movement_key, car_code
    )

    select
        placements.*,
        properties.hectares,
        checks.unchecked_layers,
        checks.clearing_unknown_before,
        checks.clearing_known_until,
        case
            when placements.method = 'gathering' then 'gathering'
            when placements.car_code is null then 'no tie'
            when not {{ is_federal_car_code('placements.car_code') }} then 'invalid code'
            when placements.is_candidate then 'candidate'
            when properties.hectares is null then 'not mapped'
            else 'placed'
        end as placement,
        coalesce(found.gravity, {{ land_gravity(
            "case when properties.hectares is null or coalesce(checks.covered_layers, 0) = 0 then 'not checked'"
            ~ " when placements.is_candidate or checks.unchecked_layers is not null"
            ~ " or checks.clearing_unknown_before is not null"
            ~ " or not coalesce(placements.day <= checks.clearing_known_until, false) then 'partly checked'"
            ~ " else 'none found' end"
        ) }}) as gravity
    from {{ placements }} as placements
    left join {{ ref('geo_properties') }} as properties on placements.car_code = properties.car_code
    left join checks on placements.car_code = checks.car_code
    left join found
        on
            placements.tier = found.tier
            and placements.movement_key = found.movement_key
            and placements.car_code = found.car_code
{% endmacro %}
