{% macro land_results() %}
    {{ return(['flagged', 'uncertain', 'noted', 'not checked', 'partly checked', 'none found']) }}
{% endmacro %}


{# A result's place in `land_results`, from 1 for the gravest. #}
{% macro land_gravity(result) -%}
    case {{ result }}
        {%- for name in land_results() %} when '{{ name }}' then {{ loop.index }}{% endfor %}
    end
{%- endmacro %}


{# The result of a group of rows that have a `gravity`. #}
{% macro gravest_result() -%}
    case
        when min(gravity) = 4 and max(gravity) > 4 then 'partly checked'
        {%- for name in land_results() %}
        when min(gravity) = {{ loop.index }} then '{{ name }}'
        {%- endfor %}
    end
{%- endmacro %}


{# A head counts once, however many candidates its farm has. #}
{% macro land_by_tier(results) %}
    with by_movement as (
        select
            tier,
            origin_key,
            coalesce(min(head), 0) as head,
            min(placement) as placement,
            {{ gravest_result() }} as result
        from {{ results }}
        group by tier, origin_key, movement_key
    )

    select
        tier,
        {% for name, condition in {
            'placed': "placement = 'placed'", 'candidate': "placement = 'candidate'",
            'flagged': "result = 'flagged'", 'uncertain': "result = 'uncertain'",
            'clear': "result = 'none found'",
        }.items() %}
            {{ exact_sum('if(' ~ condition ~ ', head, 0)') }} as {{ name }}_head,
            count(distinct if({{ condition }}, origin_key, null)) as {{ name }}_suppliers,
        {% endfor %}
        {{ exact_sum('head') }} as head
    from by_movement
    group by tier
{% endmacro %}


{# A row per supplier and property, with a null `car_code` for permits that have no land. #}
{% macro land_by_property(results) %}
    with by_supplier as (
        select tier, origin_key, {{ gravest_result() }} as result from {{ results }} group by tier, origin_key
    ),

    by_property as (
        select
            tier,
            origin_key,
            car_code,
            max(placement) as placement,
            min(method) as method,
            {{ gravest_result() }} as result,
            min(gravity) as gravity,
            min(hectares) as hectares,
            {{ exact_sum('head') }} as head,
            {{ exact_sum('if(gravity = 1, head, 0)') }} as flagged_head,
            count(*) as permits,
            min(day) as first_on,
            max(day) as last_on,
            min(unchecked_layers) as unchecked_layers,
            min(clearing_unknown_before) as clearing_unknown_before,
            if(max(day) > min(clearing_known_until), min(clearing_known_until), null)
                as clearing_unknown_after
        from {{ results }}
        group by tier, origin_key, car_code
    )

    select by_property.*, by_supplier.result as supplier_result
    from by_property
    inner join by_supplier
        on by_property.tier = by_supplier.tier and by_property.origin_key = by_supplier.origin_key
{% endmacro %}


{% macro land_by_row(results) %}
    select origin_key as row_id, {{ gravest_result() }} as land, min(method) = 'given' as has_car_code
    from {{ results }}
    group by origin_key
{% endmacro %}


{# A row per supplier, property, rule, layer and year. Hectares of different rows must not be added. #}
{% macro land_evidence(hits) %}
    {% set grain = 'tier, origin_key, car_code, protocol, criterion, layer, year, feature_name' %}
    with by_feature as (
        select
            {{ grain }},
            feature_id,
            gravity,
            coalesce(reason, min(doubt)) as why,
            count(*) as permits,
            {% for column in ['hectares', 'overlap_hectares', 'head_per_hectare', 'authorisations', 'unconfirmed'] %}
                min({{ column }}) as {{ column }},
            {% endfor %}
            min(cut_off) as cut_off
        from {{ hits }}
        group by {{ grain }}, feature_id, gravity, reason
        qualify gravity = min(gravity) over (partition by {{ grain }}, feature_id)
    )

    select
        {{ grain }},
        gravity,
        {{ gravest_result() }} as result,
        why as reason,
        cut_off,
        unconfirmed,
        greatest(sum(hectares), max(overlap_hectares)) as hectares,
        max(head_per_hectare) as head_per_hectare,
        max(permits) as permits,
        string_agg(feature_id, ' ' order by feature_id) as feature_ids,
        string_agg(distinct authorisations, ' ' order by authorisations) as authorisations
    from by_feature
    group by {{ grain }}, gravity, why, cut_off, unconfirmed
{% endmacro %}


{% macro property_outlines(codes) %}
    select car_code, hectares, longitude, latitude, {{ shape_wkb('shape') }} as shape
    from {{ ref('geo_properties') }}
    where car_code in (select car_code from {{ codes }})
{% endmacro %}


{% macro overlap_shapes(codes) %}
    select car_code, layer, feature_id, kind, year, {{ shape_wkb('shape') }} as shape
    from {{ ref('geo_overlaps') }}
    where kind != 'degradation' and car_code in (select car_code from {{ codes }})
{% endmacro %}
