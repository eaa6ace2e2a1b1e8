{% set tiers = plant_tiers(has_finding()) | join(' union all select * from ') %}

{{ findings_in('(select * from ' ~ tiers ~ ')') }}

union all

select * from {{ ref('quick_passes') }} -- noqa: AM04
