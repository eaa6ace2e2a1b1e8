{% set is_exposed = has_finding('exposure') %}

with lots as (
    select * from {{ ref('quick_second_tier') }}
    where {{ is_exposed }}

    union all

    select * from {{ ref('quick_third_tier') }}
    where {{ is_exposed }}

    union all

    {{ quick_tier(ref('quick_third_tier'), is_exposed) }}
)

select * from ({{ findings_in('(' ~ tier_movements('lots', ['plant_key', 'year']) ~ ')') }})
where finding = 'exposure'
