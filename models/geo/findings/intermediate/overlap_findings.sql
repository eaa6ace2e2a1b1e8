{% set overlap_columns = [
    'car_code', 'layer', 'feature_id', 'feature_name', 'kind', 'phase', 'biome', 'year', 'hectares',
    'overlap_hectares', 'earliest_on', 'latest_on', 'ended_on',
] %}
{% set rule_columns = [
    'protocol', 'criterion', 'outcome', 'cut_off', 'has_tolerance', 'forest_biomes',
] %}
{% set is_let_pass = 'passes or (lacks_phase and phase is not null)' %}

with tolerances as (
    select
        from_hectares,
        cast(value as {{ column_type('float64') }}) as tolerance,
        coalesce(lead(from_hectares) over (order by from_hectares), 1e12) as below_hectares
    from {{ ref('geo_rules') }}
    where criterion = 'tolerance'
),

layers as (
    select distinct
        layer,
        kind
    from {{ ref('geo_overlaps') }}
),

criteria as (
    select
        criteria.*,
        layers.layer,
        layers.kind
    from layers
    cross join {{ ref('land_criteria') }} as criteria
    where
        layers.kind != 'degradation'
        and ({{ is_one_of('layers.layer', 'criteria.reads') }} or layers.kind = criteria.reads)
),

candidates as (
    select
        {% for column in overlap_columns %}
            found.{{ column }},
        {% endfor %}
        {% for column in rule_columns %}
            criteria.{{ column }},
        {% endfor %}
        criteria.biome as wanted_biome,
        properties.state,
        properties.hectares as property_hectares,
        -- The image may be from before the end of its PRODES year.
        least(found.latest_on, coalesce(found.observed_on, found.latest_on)) as done_by,
        {{ is_one_of('found.category', 'criteria.passing') }}
        or {{ is_one_of('found.phase', 'criteria.passing') }} as passes,
        criteria.phases is not null
        and not {{ is_one_of('found.phase', 'criteria.phases') }}
        and not {{ is_one_of('found.category', 'criteria.phases') }} as lacks_phase
    from {{ ref('geo_overlaps') }} as found
    inner join {{ ref('geo_properties') }} as properties on found.car_code = properties.car_code
    inner join criteria on found.layer = criteria.layer and found.kind = criteria.kind
    where
        coalesce(found.biome = criteria.biome, {{ is_in_area('criteria', 'properties') }})
        and properties.hectares >= coalesce(criteria.least_property_hectares, 0)
        and coalesce(found.patch_hectares >= criteria.least_patch_hectares, true)
        and coalesce(found.latest_on > criteria.cut_off, true)
        and coalesce(found.earliest_on <= criteria.last_day, true)
),

measured as (
    select
        *,
        greatest(
            sum(if({{ is_let_pass }}, 0, hectares)) over same_rule,
            max(if({{ is_let_pass }}, 0, overlap_hectares)) over same_rule
        ) / nullif(property_hectares, 0) as share_in_all
    from candidates
    window same_rule as (partition by car_code, protocol, criterion)
),

state_biomes as (
    -- Where a file states no biome, a state that lies under one protocol tells which it is.
    select
        states.state,
        min(criteria.biome) as biome
    from (select distinct state from {{ ref('geo_properties') }}) as states
    cross join {{ ref('land_criteria') }} as criteria
    where {{ is_one_of('states.state', 'criteria.states') }}
    group by states.state
    having count(distinct criteria.biome) = 1
),

judged as (
    select
        measured.*,
        case
            when measured.passes then 'allowed_there'
            when measured.lacks_phase and measured.phase is not null then 'earlier_phase'
            when measured.has_tolerance and measured.share_in_all <= tolerances.tolerance
                then 'within_tolerance'
            when measured.lacks_phase then 'phase_unknown'
            when
                measured.cut_off is not null
                and not coalesce(measured.earliest_on > measured.cut_off, false)
                then 'straddles_cut_off'
            when
                measured.wanted_biome is not null
                and coalesce(measured.biome, state_biomes.biome) is null
                then 'biome_unknown'
            when
                measured.forest_biomes is not null
                and not {{ is_one_of(
                    'coalesce(measured.biome, state_biomes.biome)', 'measured.forest_biomes'
                ) }}
                then 'may_not_be_forest'
            when measured.kind = 'embargo' and measured.earliest_on is null then 'start_unknown'
        end as reason
    from measured
    inner join tolerances
        on
            measured.property_hectares >= tolerances.from_hectares
            and measured.property_hectares < tolerances.below_hectares
    left join state_biomes on measured.state = state_biomes.state
)

select
    car_code,
    protocol,
    criterion,
    layer,
    feature_id,
    feature_name,
    year,
    overlap_hectares,
    hectares,
    reason,
    earliest_on,
    ended_on,
    case
        when outcome = 'noted' or reason in ('allowed_there', 'earlier_phase', 'within_tolerance')
            then 'noted'
        when reason is not null then 'uncertain'
        else outcome
    end as result,
    if(kind = 'clearing', done_by, latest_on) as latest_on,
    kind = 'clearing' as is_clearing
from judged
