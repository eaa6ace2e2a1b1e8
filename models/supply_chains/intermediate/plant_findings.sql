{% set chain = ['plant_key', 'year'] %}
{# No two of these have one movement in one tier, so each is summed up alone. #}
{% set movements %}(
    {{ flagged_among(ref('deliveries'), chain) }}
    union all
    {{ flagged_among(ref('flagged_purchases'), chain) }}
    union all
    {{ tier_movements(ref('flagged_auctioned_lots'), chain, for_findings=true) }}
){% endset %}

select * from ({{ findings_in(movements, chain, depth=2) }})

union all

select * from {{ ref('quick_passes') }} -- noqa: AM04
