select
    protocol || ':' || criterion as rule_id,
    protocol,
    criterion,
    cut_off,
    first_tier,
    last_tier,
    unconfirmed,
    '{{ supply_chain_vintage() }}' as load_version
from {{ ref('land_criteria') }}
-- A graph with no land has no use for its rules.
where exists (select 1 from {{ ref('geo_findings') }})
