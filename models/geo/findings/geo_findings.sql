{{ config(alias='findings') }}

with sales as (
    -- Only where the permit or the user names the land: an owner may have more than is on record.
    select
        tied.car_code,
        movements.transport_year as year,
        sum(movements.head - movements.returned_head) as head
    from {{ ref('movements') }} as movements
    inner join {{ ref('geo_holding_properties') }} as tied
        on movements.origin_holding_id = tied.holding_id
    where
        movements.ends_chain and movements.species = 'BOVINO' and tied.is_mapped
        and coalesce(
            movements.origin_car_code = tied.car_code,
            not tied.is_candidate and tied.method in ('permit', 'property_ties')
        )
    group by tied.car_code, movements.transport_year
),

facts as (
    -- The registry gives today's status, and not the day on which it began.
    select
        car_code,
        state,
        hectares,
        'car' as layer,
        status as feature_id,
        cast(null as int64) as year,
        cast(null as {{ column_type('float64') }}) as head_per_hectare,
        cast(null as date) as earliest_on,
        loaded_on as latest_on,
        cast(null as date) as ended_on
    from {{ ref('geo_properties') }}

    union all

    select
        properties.car_code,
        properties.state,
        properties.hectares,
        'permits' as layer,
        cast(sales.year as string) as feature_id,
        sales.year,
        sales.head / nullif(properties.hectares, 0) as head_per_hectare,
        {{ date_from_parts('sales.year', 1, 1) }} as earliest_on,
        {{ date_from_parts('sales.year', 1, 1) }} as latest_on,
        {{ date_from_parts('sales.year + 1', 1, 1) }} as ended_on
    from sales
    inner join {{ ref('geo_properties') }} as properties on sales.car_code = properties.car_code
    where sales.year is not null

    union all

    -- The LDI gives no day of listing, only the PRODES year of the clearing.
    select
        listed.car_code,
        min(substr(listed.car_code, 1, 2)) as state,
        min(properties.hectares) as hectares,
        'para_ldi' as layer,
        coalesce(entries.entry_id, 'unnumbered') as feature_id,
        min(listed.clearing_year) as year,
        null as head_per_hectare,
        min({{ date_from_parts('listed.clearing_year - 1', 8, 1) }}) as earliest_on,
        min(entries.in_force_from) as latest_on,
        if(countif(entries.possibly_until is null) > 0, null, max(entries.possibly_until) + 1)
            as ended_on
    from {{ ref('stg_para_ldi__entries') }} as listed
    inner join {{ ref('entry_history') }} as entries on listed.entry_key = entries.entry_key
    left join {{ ref('geo_properties') }} as properties on listed.car_code = properties.car_code
    where listed.is_latest and {{ is_federal_car_code('listed.car_code') }}
    group by listed.car_code, coalesce(entries.entry_id, 'unnumbered')
),

findings as (
    select
        *,
        cast(null as {{ column_type('float64') }}) as head_per_hectare
    from {{ ref('overlap_findings') }}

    union all

    select
        facts.car_code,
        criteria.protocol,
        criteria.criterion,
        facts.layer,
        facts.feature_id,
        null as feature_name,
        facts.year,
        null as overlap_hectares,
        null as hectares,
        null as reason,
        facts.earliest_on,
        facts.ended_on,
        criteria.outcome as result,
        facts.latest_on,
        false as is_clearing,
        facts.head_per_hectare
    from facts
    inner join {{ ref('land_criteria') }} as criteria on facts.layer = criteria.reads
    where
        {{ is_in_area('criteria', 'facts') }}
        and coalesce(facts.hectares >= criteria.least_property_hectares, true)
        and (
            facts.layer = 'para_ldi'
            or {{ is_one_of('facts.feature_id', 'criteria.statuses') }}
            or facts.head_per_hectare > criteria.most_head_per_hectare
        )
),

authorised as (
    -- An authorisation has no polygon, so one that was valid at the time only may cover a clearing.
    select
        findings.car_code,
        findings.layer,
        findings.feature_id,
        string_agg(distinct permits.permit_number, ' ' order by permits.permit_number)
            as authorisations
    from findings
    inner join {{ ref('geo_clearing_permits') }} as permits on findings.car_code = permits.car_code
    where
        findings.is_clearing
        and coalesce(permits.issued_on <= findings.latest_on, true)
        and coalesce(permits.valid_until >= findings.earliest_on, true)
    group by findings.car_code, findings.layer, findings.feature_id
)

select
    findings.car_code,
    findings.protocol,
    findings.criterion,
    findings.result,
    findings.reason,
    findings.layer,
    findings.feature_id,
    findings.feature_name,
    findings.year,
    findings.hectares,
    findings.overlap_hectares,
    findings.head_per_hectare,
    criteria.cut_off,
    findings.earliest_on,
    findings.latest_on,
    findings.ended_on,
    authorised.authorisations,
    criteria.first_tier,
    criteria.last_tier,
    criteria.unconfirmed
from findings
inner join {{ ref('land_criteria') }} as criteria
    on findings.protocol = criteria.protocol and findings.criterion = criteria.criterion
left join authorised
    on
        findings.car_code = authorised.car_code
        and findings.layer = authorised.layer
        and findings.feature_id = authorised.feature_id
