with links as (
    select
        *,
        if(verdict = 'accepted', 'reviewed', tier) as link_tier,
        coalesce(verdict = 'rejected', false) as is_rejected
    from {{ ref('links') }}
    where right_kind in ('company', 'person', 'partner')
),

listed as (
    select
        right_id as party,
        left_id as entry_key,
        link_tier,
        evidence,
        is_rejected
    from links
    where left_kind in ('listing', 'defendant')

    union all

    select
        cpf as party,
        entry_key,
        'exact' as link_tier,
        'same CPF, which ends the listed name' as evidence,
        false as is_rejected
    from {{ ref('listed_sole_traders') }}
),

-- A sole trader is the person, so each has the other's entries.
sole_traders as (
    select
        cnpj_root,
        owner_id as cpf
    from {{ ref('ownership') }}
    where relation = 'self'
),

listed_with_people as (
    select * from listed

    union all

    select
        sole_traders.cpf as party,
        listed.entry_key,
        listed.link_tier,
        listed.evidence || ', as the sole trader ' || sole_traders.cnpj_root as evidence,
        listed.is_rejected
    from listed
    inner join sole_traders on listed.party = sole_traders.cnpj_root
),

identities as (
    select * from listed_with_people

    union all

    select
        sole_traders.cnpj_root as party,
        listed.entry_key,
        listed.link_tier,
        listed.evidence || '; the company is this person as a sole trader' as evidence,
        listed.is_rejected
    from listed_with_people as listed
    inner join sole_traders on listed.party = sole_traders.cpf

    union all

    -- The registry masks its partners, so they meet a listed CPF through the person.
    select
        partners.left_id as party,
        listed.entry_key,
        if(
            {{ tier_rank('partners.link_tier') }} > {{ tier_rank('listed.link_tier') }},
            partners.link_tier,
            listed.link_tier
        ) as link_tier,
        partners.evidence || if(listed.evidence = 'same CPF', '', '; ' || listed.evidence)
            as evidence,
        false as is_rejected
    from links as partners
    inner join listed_with_people as listed on partners.right_id = listed.party
    where partners.left_kind = 'partner' and not partners.is_rejected and not listed.is_rejected
),

surest_identities as (
    select * from identities
    qualify row_number() over (
        partition by party, entry_key
        order by not is_rejected, {{ tier_rank('link_tier') }}, length(evidence), evidence
    ) = 1
),

own_listings as (
    select * from surest_identities
    where not is_rejected
),

related as (
    {% for table in ['ownership', 'company_agents'] %}
        select
            cnpj_root,
            owner_id,
            owner_name,
            owner_document,
            role,
            relation,
            owned_from,
            owned_until
        from {{ ref(table) }}
        where relation != 'self'
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

listed_partners as (
    select
        related.cnpj_root,
        related.owner_id,
        related.owner_name,
        related.owner_document,
        related.role,
        related.owned_from,
        own_listings.entry_key,
        own_listings.link_tier,
        own_listings.evidence,
        -- The registry does not have the owners of a listed company or a fund.
        if(related.relation = 'owner' and stops.cnpj_root is not null, 'officer', related.relation)
            as relation,
        coalesce(related.owned_until, {{ end_of_time() }}) as owned_until
    from related
    inner join own_listings on related.owner_id = own_listings.party
    left join {{ ref('ownership_stops') }} as stops on related.cnpj_root = stops.cnpj_root
),

routes as (
    select
        cnpj_root,
        holder_root,
        depth,
        route,
        owned_from,
        coalesce(owned_until, {{ end_of_time() }}) as owned_until
    from {{ ref('ownership_routes') }}
    where not is_cycle and depth < {{ ownership_depth() }}

    union all

    select distinct
        cnpj_root,
        cnpj_root as holder_root,
        0 as depth,
        cnpj_root as route,
        date '0001-01-01' as owned_from,
        {{ end_of_time() }} as owned_until
    from listed_partners
),

listed_owners as (
    select
        partners.entry_key,
        partners.link_tier,
        partners.evidence,
        partners.owner_id,
        partners.owner_name,
        partners.owner_document,
        partners.role,
        partners.relation,
        routes.cnpj_root as party,
        routes.route,
        routes.depth + 1 as depth,
        greatest(routes.owned_from, partners.owned_from) as owned_from,
        least(routes.owned_until, partners.owned_until) as owned_until
    from routes
    inner join listed_partners as partners on routes.holder_root = partners.cnpj_root
    where routes.cnpj_root != partners.owner_id
),

nearest_owners as (
    select * from listed_owners
    where owned_from <= owned_until
    qualify row_number() over (
        partition by party, entry_key, owner_id, owned_from, owned_until
        order by
            relation != 'owner',
            depth,
            route,
            relation,
            role nulls last,
            owner_name nulls last,
            owner_document nulls last
    ) = 1
)

select
    party,
    entry_key,
    'self' as matched_on,
    'self' as relation,
    link_tier,
    evidence,
    cast(null as string) as owner_id,
    cast(null as string) as owner_name,
    cast(null as string) as owner_document,
    cast(null as string) as owner_role,
    0 as depth,
    cast(null as string) as route,
    cast(null as date) as owned_from,
    cast(null as date) as owned_until
from own_listings

union all

select
    party,
    entry_key,
    'owner' as matched_on,
    relation,
    link_tier,
    evidence,
    owner_id,
    owner_name,
    owner_document,
    role as owner_role,
    depth,
    route,
    owned_from,
    nullif(owned_until, {{ end_of_time() }}) as owned_until
from nearest_owners
