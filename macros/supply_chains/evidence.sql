{# Rows of `findings_in`, each with what leads back to its permits and its list entry. #}
{% macro with_evidence(findings) %}
    select
        findings.*,
        {% for column in [
            'supplier_id', 'tax_number', 'farmer', 'name', 'geocode', 'code', 'city', 'state',
            'permit_id', 'transport_date', 'row_source', 'source_file', 'buyer_id',
            'buyer_tax_number', 'buyer_farmer', 'buyer_name', 'buyer_geocode', 'entry_id',
            'listed_name', 'category', 'starts_on', 'ends_on', 'has_unknown_dates',
            'entry_property_name', 'entry_geocode', 'list_version', 'basis', 'relation',
            'matched_on', 'owner_name', 'owner_role', 'place', 'in_same_municipality', 'is_gravest',
        ] %}
            evidence.{{ column }},
        {%- endfor %}
        {{ is_headline('findings.kind') }} as is_headline_entry
    from {{ findings }} as findings
    left join {{ ref('finding_evidence') }} as evidence
        on findings.movement_key = evidence.movement_key and findings.entry_key = evidence.entry_key
{% endmacro %}


{# The rows of `plant_findings` in `condition` as users see them, with the `extra` expressions. #}
{% macro published_findings(condition, extra=[]) %}
    {% set findings = '(select * from ' ~ ref('plant_findings') ~ ' where ' ~ condition ~ ')' %}
    {# A route without its last two keys, which are those of the onward permit and the finding's own. #}
    {% set further_route -%}
        substr(route, 1, greatest(
            length(route) - length(cast(onward_key as string)) - length(cast(movement_key as string)) - 2, 0
        ))
    {%- endset %}
    with evidence as (select *, {{ further_route }} as further_route from ({{ with_evidence(findings) }})),

    onward as (
        select
            movement_key,
            permit_id as onward_permit_id,
            transport_date as onward_date,
            source_file as onward_source_file
        from {{ ref('movements') }}
        where movement_key in (select onward_key from {{ findings }})
    ),

    -- Many findings share the rest of the way, so each is spelt out once.
    -- A window joins the ids, since DuckDB cannot spill an aggregate that has an order.
    further as (
        select
            route,
            string_agg(permit_id, ' > ') over (
                partition by route order by leg rows between current row and unbounded following
            ) as permit_ids
        from ({{ route_permits(
            '(select ' ~ further_route ~ ' as route from ' ~ findings ~ ' where route like \'%,%,%\')'
        ) }})
        qualify leg = 1
    )

    select
        {{ plant_columns('plant') }},
        {% for column in [
            'species', 'year', 'tier', 'kind', 'supplier_id', 'tax_number', 'farmer', 'name',
            'geocode', 'permit_id', 'transport_date', 'row_source', 'source_file', 'permit_head',
            'head', 'head_at_most', 'buyer_id', 'buyer_tax_number', 'buyer_farmer', 'buyer_name',
            'buyer_geocode', 'onward_permit_id', 'onward_date', 'onward_source_file',
            'through_gathering', 'changes_owner', 'list', 'subject', 'entry_id', 'entry_key',
            'listed_name', 'category', 'starts_on', 'ends_on', 'has_unknown_dates', 'entry_geocode',
            'list_version', 'relation', 'matched_on', 'owner_name', 'owner_role', 'link_tier',
            'place', 'in_same_municipality',
        ] %}
            {{ 'onward' if column.startswith('onward_') else 'evidence' }}.{{ column }},
        {%- endfor %}
        {% for expression in extra %}{{ expression }}, {% endfor %}
        evidence.permit_id || coalesce(' > ' || onward.onward_permit_id, '')
        || coalesce(' > ' || further.permit_ids, '') as route,
        evidence.days_to_plant as days_to_slaughter
    from evidence
    left join onward on evidence.onward_key = onward.movement_key
    left join further on evidence.further_route = further.route
    left join {{ ref('parties') }} as plant on evidence.plant_key = plant.party_key
{% endmacro %}
