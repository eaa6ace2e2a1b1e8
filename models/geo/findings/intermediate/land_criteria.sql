{% set parameters = {
    'reads': 'string', 'states': 'string', 'biome': 'string', 'forest_biomes': 'string',
    'phases': 'string', 'passing': 'string', 'statuses': 'string',
    'least_patch_hectares': 'number', 'least_property_hectares': 'number',
    'most_head_per_hectare': 'number',
} %}

with settings as (
    select
        criteria.protocol,
        criteria.criterion,
        rules.parameter,
        rules.value,
        rules.evidence
    from {{ ref('geo_rules') }} as criteria
    cross join {{ ref('geo_rules') }} as rules
    where
        criteria.parameter = 'reads'
        and rules.protocol in (criteria.protocol, 'all')
        and rules.criterion in (criteria.criterion, 'all')
    -- A protocol's own value comes before the one that all share.
    qualify row_number() over (
        partition by criteria.protocol, criteria.criterion, rules.parameter
        order by rules.protocol = 'all', rules.criterion = 'all'
    ) = 1
)

select
    protocol,
    criterion,
    {% for name, kind in parameters.items() %}
        {{ rule_value(name, column_type('float64') if kind == 'number' else kind) }} as {{ name }},
    {% endfor %}
    {{ rule_value('after', 'date') }} as cut_off,
    {{ rule_value('until', 'date') }} as last_day,
    coalesce({{ rule_value('outcome', 'string') }}, 'flagged') as outcome,
    coalesce({{ rule_value('has_tolerance', 'boolean') }}, false) as has_tolerance,
    coalesce({{ rule_value('first_tier', 'int64') }}, 1) as first_tier,
    {{ rule_value('last_tier', 'int64') }} as last_tier,
    string_agg(if(evidence != 'report', parameter, null), ' ' order by parameter) as unconfirmed
from settings
group by protocol, criterion
