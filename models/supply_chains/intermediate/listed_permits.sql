with bits as ({{ list_bits() }})

select
    exposures.movement_key,
    bit_or(bits.list_bit) as lists,
    bit_or(if({{ is_headline('exposures.kind') }}, bits.list_bit, 0)) as headline_lists
from {{ ref('movement_findings') }} as exposures
inner join bits on exposures.list = bits.list
where exposures.finding = 'exposure'
group by 1
