with partners as (
    select
        owner_id,
        owner_name,
        owner_kind,
        owner_document,
        country,
        is_current,
        load_version
    from {{ ref('ownership') }}
    where owner_type = 'partner'

    union all

    -- A representative is drawn only where a link ends at one.
    select
        owner_id,
        owner_name,
        'person' as owner_kind,
        owner_document,
        null as country,
        owned_until is null as is_current,
        load_version
    from {{ ref('company_agents') }}
    where
        owner_type = 'partner'
        and owner_id in (
            select links.right_id from {{ ref('links') }} as links
            where links.is_edge
        )
)

select
    owner_id as partner_id,
    min(owner_name) as name,
    min(owner_kind) as kind,
    min(owner_document) as document,
    min(country) as country,
    countif(is_current) = 0 as stale,
    max(load_version) as load_version
from partners
group by owner_id
