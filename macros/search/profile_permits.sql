{# The ends of permits that are the subject's. A property has those of the farms surely on it. #}
{% macro shown_ends() %}
    select party_key, holding_id from {{ ref('parties') }}
    where listing_key in ({each_own_party_in_subject})

    union all

    select party_key, holding_id from {{ ref('parties') }}
    where holding_id in (
        select holding from {subject}
        union all
        select holding_id from {{ ref('geo_holding_properties') }}
        where car_code in ({each_car_in_subject}) and not is_candidate
    )
{% endmacro %}


{# The subject's movements, each with its `direction` and the key of its other end. #}
{% macro shown_movements() %}
    {% set keys = '({each_party_key_in_ends})' %}
    select *, if(destination_key in {{ keys }}, 'own', 'out') as direction, destination_key as other_key
    from {{ ref('movements') }}
    where origin_key in {{ keys }}

    union all

    select *, 'in' as direction, origin_key as other_key
    from {{ ref('movements') }}
    where destination_key in {{ keys }} and origin_key not in {{ keys }}
{% endmacro %}


{# What stands for the other end in `permits_of`: its farm, else its owner. #}
{% macro other_end_id(party) -%}
    coalesce({{ party }}.holding_id, {{ party }}.listing_key)
{%- endmacro %}


{% macro shown_traffic() %}
    select
        direction,
        other_key,
        transport_year as year,
        species,
        count(*) as permits,
        sum(head) as head,
        countif(head is null) as permits_without_head,
        sum(returned_head) as returned_head,
        min(transport_date) as first_on,
        max(transport_date) as last_on
    from ({{ shown_movements() }})
    group by direction, other_key, transport_year, species
{% endmacro %}


{% macro traffic_totals() -%}
    {% for column in ['permits', 'head', 'permits_without_head', 'returned_head'] -%}
        cast(sum(traffic.{{ column }}) as int64) as {{ column }},
    {% endfor -%}
    min(traffic.first_on) as first_on,
    max(traffic.last_on) as last_on,
    'permits' as source,
    max(traffic.last_on) as source_date
{%- endmacro %}


{% macro shown_years() %}
    select direction, year, species, {{ traffic_totals() }}
    from {traffic} as traffic
    group by direction, year, species
{% endmacro %}


{# The buyers (`out`) and the suppliers (`in`), by species. Ends that nothing identifies are one row. #}
{% macro shown_counterparts() %}
    with totals as (
        select
            traffic.direction,
            {{ other_end_id('other') }} as ref,
            traffic.species,
            min(other.party_key) as party_key,
            count(distinct other.party_key) as ends,
            {{ traffic_totals() }}
        from {traffic} as traffic
        inner join {{ ref('parties') }} as other on traffic.other_key = other.party_key
        where traffic.direction != 'own'
        group by 1, 2, 3
    )

    select
        totals.direction,
        totals.ref,
        holdings.kind,
        other.name,
        other.farmer,
        other.code,
        other.listing_key as owner_ref,
        {{ shown_number('other.tax_number') }} as tax_number,
        places.geocode,
        places.name as city,
        places.state,
        {% for column in [
            'species', 'permits', 'head', 'permits_without_head', 'returned_head', 'first_on', 'last_on',
            'source', 'source_date',
        ] -%}
            totals.{{ column }},
        {% endfor -%}
        row_number() over (
            partition by totals.direction order by totals.head desc nulls last, totals.ref, totals.species
        ) as place
    from totals
    left join {{ ref('parties') }} as other on if(totals.ref is null, null, totals.party_key) = other.party_key
    left join {{ ref('holdings') }} as holdings on totals.ref = holdings.holding_id
    left join {{ ref('municipalities') }} as places on if(totals.ends = 1, other.geocode, null) = places.geocode
{% endmacro %}


{# Every permit of the subject. Whoever runs it filters it, and takes a page. #}
{% macro shown_permits() %}
    select
        movements.permit_id,
        movements.transport_date,
        movements.transport_year as year,
        movements.direction,
        movements.species,
        movements.head,
        movements.returned_head,
        movements.movement_kind,
        {% for end in permit_ends() %}
            {{ other_end_id(end) }} as {{ end }}_ref,
            {{ end }}.name as {{ end }}_name,
            {{ end }}.farmer as {{ end }}_farmer,
            {{ shown_number(end ~ '.tax_number') }} as {{ end }}_tax_number,
            {{ end }}.geocode as {{ end }}_geocode,
            {{ end }}_towns.name || ', ' || {{ end }}_towns.state as {{ end }}_place,
        {% endfor %}
        if(movements.direction = 'in', {{ other_end_id('origin') }}, {{ other_end_id('destination') }})
            as other_ref,
        movements.row_source,
        movements.source_file
    from ({{ shown_movements() }}) as movements
    {% for end in permit_ends() %}
        inner join {{ ref('parties') }} as {{ end }} on movements.{{ end }}_key = {{ end }}.party_key
        left join {{ ref('municipalities') }} as {{ end }}_towns on {{ end }}.geocode = {{ end }}_towns.geocode
    {% endfor %}
{% endmacro %}


{# A party's holdings; those that share a farm's establishment; or those tied to a property. #}
{% macro shown_farms() %}
    with wanted as (
        select holding_id, 'own' as tie from {ends} where (select car from {subject}) is null

        union all

        select holding_id, 'same_establishment' from {{ ref('holdings') }}
        where
            site_id in (select site_id from {{ ref('holdings') }} where holding_id in ({each_holding_in_subject}))
            and holding_id not in ({each_holding_in_subject})

        union all

        select holding_id, if(is_candidate, 'candidate', 'placed') from {{ ref('geo_holding_properties') }}
        where car_code in ({each_car_in_subject})
    ),

    tied as (
        select holding_id, count(*) as properties from {{ ref('geo_holding_properties') }}
        where holding_id in (select wanted.holding_id from wanted)
        group by holding_id
    )

    select
        holdings.holding_id as ref,
        holdings.kind,
        holdings.name,
        holdings.farmer,
        if(holdings.tax_number_kind = 'cpf', holdings.tax_number, holdings.cnpj_root) as owner_ref,
        {{ shown_number('holdings.tax_number') }} as tax_number,
        holdings.code,
        holdings.sif_number,
        holdings.geocode,
        holdings.city,
        holdings.state,
        wanted.tie,
        holdings.permits,
        coalesce(tied.properties, 0) as properties,
        holdings.first_movement_on as first_on,
        holdings.last_movement_on as last_on,
        'permits' as source,
        holdings.last_movement_on as source_date
    from wanted
    inner join {{ ref('holdings') }} as holdings on wanted.holding_id = holdings.holding_id
    left join tied on wanted.holding_id = tied.holding_id
{% endmacro %}


{# Screening's placements, but that a farm has its own land alone, as surely as it is tied to it. #}
{% macro shown_placements() %}
    select * from ({{ placed_rows() }}) where (select holding from {subject}) is null

    union all

    select 0, 0, 0, {{ screening_day() }}, 0.0, car_code, method, is_candidate
    from {{ ref('geo_holding_properties') }}
    where holding_id in ({each_holding_in_subject})
{% endmacro %}


{% macro shown_properties() %}
    with properties as (
        select * from {{ ref('geo_properties') }} where car_code in ({each_car_code_in_land_properties})
    )

    select
        placed.car_code as ref,
        {% for column in [
            'car_code', 'result', 'placement', 'method', 'hectares', 'unchecked_layers',
            'clearing_unknown_before', 'clearing_unknown_after',
        ] -%}
            placed.{{ column }},
        {% endfor -%}
        properties.status,
        properties.registered_on,
        places.geocode,
        places.name as city,
        places.state,
        'car' as source,
        cast(properties.loaded_on as date) as source_date,
        {{ shape_wkb('properties.shape') }} as outline
    from {land_properties} as placed
    left join properties on placed.car_code = properties.car_code
    left join {{ ref('municipalities') }} as places on substr(placed.car_code, 4, 7) = places.geocode
{% endmacro %}


{% macro shown_land_findings() %}
    select
        evidence.car_code as ref,
        {% for column in [
            'car_code', 'result', 'protocol', 'criterion', 'layer', 'year', 'feature_name', 'feature_ids',
            'hectares', 'head_per_hectare', 'reason', 'cut_off', 'unconfirmed', 'authorisations', 'gravity',
        ] -%}
            evidence.{{ column }},
        {% endfor -%}
        coalesce(evidence.layer, 'car') as source,
        layers.loaded_on as source_date
    from {land_evidence} as evidence
    left join (
        select layer, cast(max(loaded_on) as date) as loaded_on from {{ ref('geo_coverage') }} group by layer
    ) as layers on coalesce(evidence.layer, 'car') = layers.layer
{% endmacro %}


{# Who took credit or a clearing permit for a property: the subject's, or the subject itself. #}
{% macro shown_land_holders() %}
    with holders as (
        select car_code, document, cast(null as string) as name, 'sicor' as source, last_credit_on as source_date
        from {{ ref('sicor_properties') }}

        union all

        select car_code, document, holder_name, 'clearing_permits', issued_on
        from {{ ref('geo_clearing_permits') }}
    ),

    identified as (
        select *, if(length(document) = 11, document, left(document, 8)) as party from holders
        where car_code is not null
    )

    select
        car_code,
        car_code as property_ref,
        party as ref,
        name,
        {{ shown_number('document') }} as tax_number,
        source,
        source_date
    from identified
    where car_code in ({each_car_in_subject}) or party in ({each_own_party_in_subject})
{% endmacro %}
