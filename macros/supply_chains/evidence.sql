{# Rows of `findings_in`, each with what leads back to its permits and its list entry. #}
{% macro with_evidence(findings) %}
    select
        findings.*,
        {{ party_columns('supplier', 'supplier_id') }},
        supplier.code,
        town.name as city,
        town.state,
        movement.permit_id,
        movement.transport_date,
        movement.row_source,
        movement.source_file,
        {{ party_columns('buyer', 'buyer_id', 'buyer_') }},
        onward.permit_id as onward_permit_id,
        onward.transport_date as onward_date,
        onward.source_file as onward_source_file,
        entry.entry_id,
        entry.name as listed_name,
        entry.category,
        entry.starts_on,
        entry.ends_on,
        entry.has_unknown_dates,
        entry.property_name as entry_property_name,
        entry.geocode as entry_geocode,
        entry.load_version as list_version,
        found.basis,
        found.relation,
        found.matched_on,
        found.owner_name,
        found.owner_role,
        found.place,
        {{ is_headline('findings.kind') }} as is_headline_entry,
        if(findings.subject = 'environment', entry.geocode = supplier.geocode, null)
            as in_same_municipality
    from {{ findings }} as findings
    inner join {{ ref('movement_findings') }} as found
        on findings.movement_key = found.movement_key and findings.entry_key = found.entry_key
    inner join {{ ref('adverse_entries') }} as entry on findings.entry_key = entry.entry_key
    inner join {{ ref('movements') }} as movement on findings.movement_key = movement.movement_key
    inner join {{ ref('parties') }} as supplier on findings.origin_key = supplier.party_key
    inner join {{ ref('parties') }} as buyer on movement.destination_key = buyer.party_key
    left join {{ ref('municipalities') }} as town on supplier.geocode = town.geocode
    left join {{ ref('movements') }} as onward on findings.onward_key = onward.movement_key
{% endmacro %}


{# The rows of `plant_findings` in `condition` as users see them, with the `extra` expressions. #}
{% macro published_findings(condition, extra=[]) %}
    {% set findings = '(select * from ' ~ ref('plant_findings') ~ ' where ' ~ condition ~ ')' %}
    with evidence as ({{ with_evidence(findings) }}),

    routes as (
        select route, string_agg(permit_id, ' > ' order by leg) as permit_ids
        from ({{ route_legs(findings) }})
        group by route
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
            evidence.{{ column }},
        {%- endfor %}
        {% for expression in extra %}{{ expression }}, {% endfor %}
        routes.permit_ids as route,
        evidence.days_to_plant as days_to_slaughter
    from evidence
    inner join routes on evidence.route = routes.route
    inner join {{ ref('parties') }} as plant on evidence.plant_key = plant.party_key
{% endmacro %}
