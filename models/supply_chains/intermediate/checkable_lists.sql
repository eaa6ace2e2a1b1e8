with lists as (
    select
        list,
        title,
        subject,
        identifies_by,
        is_loaded,
        is_date_known,
        missing_tables,
        covers_from,
        covers_until
    from {{ ref('coverage') }}
    where is_sanction

    union all

    select
        'owners' as list,
        'Owners of companies (CNPJ registry)' as title,
        cast(null as string) as subject,
        'masked_document' as identifies_by,
        is_loaded,
        is_date_known,
        missing_tables,
        covers_from,
        clears_until - {{ longest_registry_gap() }} as covers_until
    from {{ ref('registry_coverage') }}
)

select
    *,
    -- A release knows nothing of a sale that came after it, however soon.
    covers_until as clears_until,
    case
        when not is_loaded then 'never loaded'
        when identifies_by = 'name' then 'it gives names, and a name alone links no one'
    end as obstacle
from lists
