{% set chain = ['plant_key', 'year'] %}
{% set lots %}(
    {{ flagged_lots(ref('deliveries'), chain) }}
    union all
    select * from ({{ next_tier(ref('deliveries'), chain, is_flagged()) }})
){% endset %}

select * from ({{ findings_in(lots, chain, depth=2) }})

union all

select * from {{ ref('quick_passes') }} -- noqa: AM04
