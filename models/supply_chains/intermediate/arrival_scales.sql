with arrivals as (
    select
        batch_key,
        period_key,
        head,
        1 as scale
    from {{ ref('batches') }}
    where is_arrival
),

inflows as ({{ inflows_from('arrivals') }})

select
    batch_key,
    period_key,
    head,
    1 / greatest(claimed, 1) as scale
from ({{ claims_on('arrivals', 'inflows') }})
