{% set is_exposed = has_finding('exposure') %}

with lots as (
    select * from {{ ref('quick_second_tier') }}
    where {{ is_exposed }}

    union all

    select * from {{ ref('quick_third_tier') }}
    where {{ is_exposed }}

    union all

    {{ quick_tier(ref('quick_fourth_purchases'), is_exposed) }}
)

select
    reached.*,
    found.entry_key,
    found.list,
    found.subject,
    found.link_tier,
    found.place
from ({{ tier_movements(as_one_stream('lots'), quick_chain(), for_findings=true) }}) as reached
inner join {{ ref('movement_findings') }} as found on reached.movement_key = found.movement_key
where found.finding = 'exposure' and not reached.is_unseen
