select
    total_id,
    load_version,
    if(length(other_document) = 11, null, substr(other_document, 1, 8)) as cnpj_root,
    if(length(other_document) = 11, other_document, null) as cpf
from {{ ref('record_totals') }}
where
    other_document is not null
    and total_id in (select drawn.total_id from {{ ref('graph_records') }} as drawn)
