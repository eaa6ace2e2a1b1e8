select
    batch_key,
    period_key,
    head,
    scale / greatest(scale * claimed, 1) as scale,
    least(scale * claimed, 1) as passed_share
from ({{ claims_on(ref('arrival_scales'), ref('inflows')) }})
