with partner_releases as (
    select
        release_date,
        lag(release_date) over (order by release_date) as previous_date
    from ({{ accepted_releases('cnpj_partners') }})
),

lists as (
    select
        list,
        title,
        subject,
        identifies_by,
        is_loaded,
        is_date_known,
        missing_tables,
        covers_from,
        covers_until,
        -- A release knows nothing of a sale that came after it, however soon.
        covers_until as clears_until
    from {{ ref('coverage') }}
    where is_sanction

    union all

    -- A partner who left before the first release, or came and went in a long gap, is in none.
    select
        'owners' as list,
        'Owners of companies (CNPJ registry)' as title,
        cast(null as string) as subject,
        'masked_document' as identifies_by,
        count(*) > 0 and exists (select 1 from {{ ref('partner_history') }}) as is_loaded,
        true as is_date_known,
        cast(null as string) as missing_tables,
        max(if(
            coalesce({{ is_long_registry_gap('previous_date', 'release_date') }}, true),
            release_date,
            null
        )) as covers_from,
        max(release_date) as covers_until,
        max(release_date) as clears_until
    from partner_releases
)

select
    *,
    case
        when not is_loaded then 'never loaded'
        when identifies_by = 'name' then 'it gives names, and a name alone links no one'
    end as obstacle
from lists
