{% set chain = ['plant_key', 'year'] %}
{% set lots %}(
    {{ flagged_lots(ref('deliveries'), chain) }}
    union all
    {{ flagged_lots(ref('flagged_purchases'), chain) }}
    union all
    select * from {{ ref('flagged_auctioned_lots') }}
){% endset %}

select * from ({{ findings_in(lots, chain, depth=2) }})

union all

select * from {{ ref('quick_passes') }} -- noqa: AM04
