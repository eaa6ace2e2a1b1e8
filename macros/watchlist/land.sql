{# What tells one finding on a property from another. Publishers number their polygons anew. #}
{% macro land_mark(found) -%}
    case
        when {{ found }}.layer = 'prodes' then cast({{ found }}.year as string)
        when {{ is_clearing_layer(found ~ '.layer') }} then cast({{ found }}.latest_on as string)
        when {{ found }}.criterion in ('embargo', 'embargo_list') then {{ found }}.feature_id
        else coalesce({{ found }}.feature_name, {{ found }}.feature_id)
    end
{%- endmacro %}


{% macro is_clearing_layer(layer) -%}
    {{ layer }} in ('prodes', 'deter', 'mapbiomas_alerts')
{%- endmacro %}


{# A row for each `finding_key` of the CTE `hits`, which has a row for each rule and feature. #}
{% macro land_facts() %}
    with by_feature as (
        select *, max(hectares) over (partition by finding_key, feature_id) as area
        from hits
        qualify row_number() over (
            partition by finding_key, feature_id order by gravity, protocol, criterion, reason, doubt
        ) = 1
    )

    select
        finding_key,
        min(watch_id) as watch_id,
        min(gravity) = 1 as is_sure,
        min(layer) as source,
        min(if({{ is_clearing_layer('layer') }}, latest_on, null)) as state_since,
        string_agg(feature_id, ' ' order by feature_id) as entry_id,
        min(feature_name) as listed_name,
        min(if({{ is_clearing_layer('layer') }}, 'clearing', criterion)) as category,
        if(min(gravity) = 1, null, min(coalesce(reason, doubt))) as basis,
        min(car_code) as car_code,
        min(year) as year,
        round(greatest(coalesce({{ exact_sum('area') }}, 0), max(overlap_hectares)), 2) as hectares,
        min(earliest_on) as starts_on,
        max(if({{ is_clearing_layer('layer') }}, latest_on, ended_on)) as ends_on
    from by_feature
    group by finding_key
{% endmacro %}


{# The findings on the properties that screening places each row on, and the embargoes that ended. #}
{% macro watch_own_land() %}
    {% set day = screening_day() %}
    with properties as (
        select origin_key as watch_id, car_code from {placements}
    ),

    found as (
        select origin_key as watch_id, true as is_active, doubt, gravity, {{ land_fact_columns() }}
        from {land_hits}
        where result != 'noted'

        union all

        select properties.watch_id, false, null, 1, {{ land_fact_columns('findings.') }}
        from properties
        inner join {{ ref('geo_findings') }} as findings on properties.car_code = findings.car_code
        where findings.ended_on <= {{ day }} and findings.criterion in ('embargo', 'embargo_list')
    ),

    hits as (
        select
            *,
            {{ watch_key('watch_id', "'land'", 'car_code', 'layer', land_mark('found')) }} as finding_key
        from found
    )

    select
        facts.*,
        if(facts.category = 'clearing', 'clearing', 'land') as kind,
        if(facts.finding_key in (select finding_key from hits where is_active), 'active', 'inactive') as state,
        'car' as other_sources,
        {{ regexp_group('facts.car_code', '-([0-9]{7})-') }} as geocode,
        {{ watch_key(
            'facts.watch_id', "'property'", 'facts.car_code',
            "if(facts.source in ('car', 'permits', 'para_ldi'), 'car', facts.source)"
        ) }} as scope_key
    from ({{ land_facts() }}) as facts

    {{ union_by_name() }}

    select
        {{ watch_key('watch_id', "'property'", 'car_code', 'layer') }} as finding_key,
        watch_id,
        'scope' as kind,
        'active' as state
    from (
        select watch_id, car_code, 'car' as layer from properties
        union distinct
        select properties.watch_id, properties.car_code, checks.layer
        from properties
        inner join {{ ref('geo_property_checks') }} as checks on properties.car_code = checks.car_code
        where checks.status != 'not checked'
    )
{% endmacro %}


{% macro land_fact_columns(prefix='') -%}
    {{ prefix }}{{ [
        'car_code', 'protocol', 'criterion', 'reason', 'layer', 'feature_id', 'feature_name', 'year',
        'hectares', 'overlap_hectares', 'earliest_on', 'latest_on', 'ended_on',
    ] | join(', ' ~ prefix) }}
{%- endmacro %}


{# The deliveries to the watched plants, in the shape of a walk's first tier. #}
{% macro watch_deliveries() %}
    select
        1 as tier,
        movements.movement_key,
        cast(movements.head as {{ column_type('float64') }}) as head,
        sellers.kind = 'gathering' as is_unseen,
        false as lacks_sellers
    from {{ ref('movements') }} as movements
    inner join {{ ref('holdings') }} as sellers on movements.origin_holding_id = sellers.holding_id
    where
        movements.ends_chain
        and movements.species = 'BOVINO'
        and movements.destination_holding_id in (select holding_id from {watch_plants})
{% endmacro %}


{# The findings on the land of a watched plant's direct suppliers that count for a sale to it. #}
{% macro watch_supplier_land() %}
    with hits as (
        select
            plants.row_id as watch_id,
            found.doubt,
            found.gravity,
            {{ land_fact_columns('found.') }},
            movements.origin_holding_id as supplier_id,
            movements.permit_id,
            movements.transport_date,
            movements.head as permit_head,
            {{ watch_key(
                'plants.row_id', "'supplier_land'", 'found.car_code', 'found.layer', land_mark('found')
            ) }} as finding_key
        from {watch_supplier_hits} as found
        inner join {{ ref('movements') }} as movements on found.movement_key = movements.movement_key
        inner join {watch_plants} as plants on movements.destination_holding_id = plants.holding_id
        where found.result != 'noted'
    ),

    sales as (
        select finding_key, supplier_id, {{ permits_of_finding('permit_head') }}
        from (select distinct finding_key, supplier_id, permit_id, transport_date, permit_head from hits)
        qualify row_number() over (partition by finding_key order by transport_date desc nulls last, permit_id) = 1
    )

    select
        facts.*,
        'supplier_land' as kind,
        'active' as state,
        'car permits sif' as other_sources,
        1 as tier,
        suppliers.farmer as related_name,
        suppliers.tax_number as related_tax_number,
        suppliers.holding_id as related_ref,
        suppliers.name as farm_name,
        suppliers.geocode,
        sales.permit_id,
        sales.permits,
        sales.head,
        sales.first_permit_on,
        sales.last_permit_on
    from ({{ land_facts() }}) as facts
    inner join sales on facts.finding_key = sales.finding_key
    inner join {{ ref('holdings') }} as suppliers on sales.supplier_id = suppliers.holding_id
{% endmacro %}


{# The layers of land that are no list's. #}
{% macro watched_layers() -%}
    unnest([{{ text_list(['car'] + land_layers() | reject('in', embargo_lists()) | list) }}])
{%- endmacro %}


{% macro unloaded_layers() %}
    select
        layer as source,
        'not_loaded' as gap,
        cast(null as date) as release_date,
        cast(null as date) as known_until
    from (select name as layer from {{ watched_layers() }} as name)
{% endmacro %}


{% macro loaded_layers() %}
    select
        layers.source,
        if(count(coverage.layer) = 0, 'not_loaded', null) as gap,
        max(coverage.loaded_on) as release_date,
        max(coverage.covers_until) as known_until
    from ({{ unloaded_layers() }}) as layers
    left join {{ ref('geo_coverage') }} as coverage on layers.source = coverage.layer
    group by layers.source
{% endmacro %}
