-- The plant's report reads the quality of the vintage that is named here.
-- depends_on: {{ ref('gta_quality_' ~ supply_chain_vintage()) }}
-- The settings below are stated as those of the tables, so this is stale whenever they change.
-- depends_on: {{ ref('quick_passes') }}

{# `porteira trace` must answer before dbt could start, so its queries are compiled here. #}
{% set queries = {
    'first_tier': first_tier(),
    'next_tier': next_tier('{input}'),
    'movements': tier_movements('{input}'),
    'next_tier_by_plant': next_tier('{input}', ['plant_key', 'year']),
    'movements_by_plant': tier_movements('{input}', ['plant_key', 'year']),
    'flagged': flagged_among('{input}', []),
    'flagged_by_plant': flagged_among('{input}', ['plant_key', 'year']),
    'origins': traced_origins('{input}'),
    'suppliers': named_suppliers('{input}'),
} %}

select
    '{{ supply_chain_vintage() }}' as vintage,
    {% for name, query in queries.items() %}
        {{ text_literal(query) }} as {{ name }}_query,
    {% endfor %}
    cast({{ window_days() }} as int64) as window_days,
    cast({{ gathering_days() }} as int64) as gathering_days,
    cast({{ age_tolerance_months() }} as int64) as age_tolerance_months,
    cast({{ pass_through_days() }} as int64) as pass_through_days
