{% macro shown_names() %}
    select
        names.name,
        countif(names.name_kind != 'trade') = 0 as is_trade_name,
        string_agg(distinct one_source, ', ' order by one_source) as source,
        max(names.source_date) as source_date
    from {own_names} as names
    cross join unnest(split(names.source, ', ')) as one_source
    where names.name is not null and (select own_party from {subject}) is not null
    group by names.name
{% endmacro %}


{% macro shown_establishments() %}
    select
        cnpj as tax_number,
        is_head_office,
        cnpj = (select coalesce(branch, '') from {subject}) as is_asked,
        trade_name,
        status,
        status_on,
        status_reason,
        opened_on,
        main_activity as activity,
        array_to_string([
            nullif(array_to_string([street_type, street], ' '), ''), street_number, complement, district
        ], ', ') as address,
        postal_code,
        geocode,
        coalesce(city, foreign_city) as city,
        state,
        'cnpj' as source,
        release_date as source_date
    from {{ ref('establishments') }}
    where cnpj_root in ({each_cnpj_root_in_subject})
{% endmacro %}


{# The company in the registers of meat inspection and of the securities commission. #}
{% macro shown_registrations() %}
    {% for model, source, number in [
        ('slaughterhouses', 'sif', 'sif_number'),
        ('public_companies', 'cvm_companies', 'cvm_code'),
        ('funds', 'cvm_funds', 'cvm_code'),
    ] %}
        select
            cast({{ number }} as string) as registration,
            name,
            cnpj as tax_number,
            status,
            registered_on,
            '{{ source }}' as source,
            cast(substr(load_version, 1, 10) as date) as source_date
        from {{ ref(model) }}
        where cnpj_root in ({each_cnpj_root_in_subject})
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# The people and masked partners that the links take, or may take, for the subject. #}
{% macro shown_links() %}
    {% for near, far in [('right', 'left'), ('left', 'right')] %}
        select
            {{ far }}_id as id,
            {{ subject_key(far ~ '_id') }} as subject_key,
            if(verdict = 'accepted', 'reviewed', tier) as link_tier,
            coalesce(verdict = 'rejected', false) as is_rejected,
            is_edge and left_kind = 'partner' and {{ (far == 'left') | lower }} as is_followed
        from {{ ref('links') }}
        where
            {{ near }}_id in ({each_id_in_linkable})
            and {{ far }}_kind in ('partner', 'person', 'company')
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# The linked subjects, and those with the six digits of the subject's CPF. #}
{% macro shown_kindred() %}
    select subject_key from {links}

    union distinct

    select subject_key from ({{ indexed_under('{each_word_in_own_mask}') }})
{% endmacro %}


{# Who may be the subject. Six digits count with the same name, or where a name is unknown. #}
{% macro shown_same_as() %}
    with fitting as (
        select names.id, {{ any_true(party_name_key('coalesce(names.owner_name, names.name)') ~ ' = subject.name_key') }} as has_name
        from {kindred_names} as names
        cross join {subject} as subject
        where
            names.id not in (coalesce(subject.party, ''), coalesce(subject.holding, ''), coalesce(subject.entry, ''))
            -- Two whole CPFs are two people.
            and not (names.subject_type = 'person' and coalesce(subject.party not like '%:%', false))
        group by names.id
    )

    select
        subjects.*,
        coalesce(links.link_tier, if(fitting.has_name, 'candidate', 'six_digits')) as link_tier
    from {kindred_subjects} as subjects
    inner join fitting on subjects.ref = fitting.id
    left join {links} as links on subjects.ref = links.id
    where
        not coalesce(links.is_rejected, false)
        and (links.id is not null or coalesce(fitting.has_name, true))
{% endmacro %}


{# The company, or a farm's owner, and the companies above it today. #}
{% macro shown_holders() %}
    select party as cnpj_root, 0 as depth, subject_key from {subject} where length(party) = 8

    union all

    select holder_root, min(depth), {{ subject_key('holder_root') }}
    from {{ ref('ownership_routes') }} as routes
    where
        cnpj_root in ({each_party_in_subject})
        and holder_root != cnpj_root
        and {{ linked_on('routes', screening_day()) }}
    group by holder_root
{% endmacro %}


{# The stakes of the subject, and of the masked partners that are surely or probably it. #}
{% macro shown_own_stakes() %}
    select distinct names.id as owner_id, names.stake_in as cnpj_root, 'exact' as link_tier
    from {own_names} as names
    inner join {subject} as subject on names.id = subject.own_party
    where names.stake_in is not null

    union distinct

    select names.id, names.stake_in, links.link_tier
    from {kindred_names} as names
    inner join {links} as links on names.id = links.id
    where names.stake_in is not null and links.is_followed
{% endmacro %}


{# The stakes that the subject holds as they stand in `ownership`, with those that it only acts in. #}
{% macro shown_direct_edges() %}
    with owners as (
        select own_party as owner_id, 'exact' as link_tier from {subject}
        union all
        select id, link_tier from {links} where is_followed
    )

    select edges.*, owners.link_tier
    from ({{ ownership_edges(
        'cnpj_root in ({each_cnpj_root_in_own_stakes})', 'owner_id in (select owners.owner_id from owners)'
    ) }}) as edges
    inner join owners on edges.owner_id = owners.owner_id
{% endmacro %}


{# The companies that the subject owns today, and those below them. A director owns nothing. #}
{% macro shown_held() %}
    with owned as (
        select cnpj_root, link_tier from {direct_edges} where is_current and relation in ('owner', 'self')
    ),

    held as (
        select cnpj_root, 1 as depth, link_tier from owned

        union all

        select routes.cnpj_root, routes.depth + 1, owned.link_tier
        from {{ ref('ownership_routes') }} as routes
        inner join owned on routes.holder_root = owned.cnpj_root
        where {{ linked_on('routes', screening_day()) }}
    )

    select * from held
    where cnpj_root != (select coalesce(party, '') from {subject})
    qualify row_number() over (partition by cnpj_root order by depth, {{ tier_rank('link_tier') }}) = 1
{% endmacro %}


{# The rows of `ownership` and of `company_agents` for which each one's condition holds. #}
{% macro ownership_edges(of_partners, of_agents) %}
    {% set columns = 'cnpj_root, owner_id, owner_type, owner_name, owner_document, role, relation, owned_until' %}
    select {{ columns }}, entered_on, is_current, stopped_at, 'cnpj' as source, load_version
    from {{ ref('ownership') }}
    where {{ of_partners }}

    union all

    select
        {{ columns }}, null, owned_until is null, null,
        if(relation = 'fund_manager', 'cvm_funds', 'cnpj'), load_version
    from {{ ref('company_agents') }}
    where {{ of_agents }}
{% endmacro %}


{# Every edge above the subject (`is_upward`) and below it. Former partners count at the first step. #}
{% macro shown_edges() %}
    {% set above = 'cnpj_root in ({each_cnpj_root_in_holders})' %}
    with edges as (
        select edges.*, 'exact' as link_tier, holders.depth + 1 as depth, true as is_upward
        from ({{ ownership_edges(above, above) }}) as edges
        inner join {holders} as holders on edges.cnpj_root = holders.cnpj_root
        where edges.is_current or holders.depth = 0

        union all

        select *, 1, false from {direct_edges}

        union all

        select edges.*, held.link_tier, held.depth + 1, false
        from ({{ ownership_edges('cnpj_root in ({each_cnpj_root_in_held})', 'false') }}) as edges
        inner join {held} as held on edges.owner_id = held.cnpj_root
        where edges.is_current
    )

    select
        *,
        {{ subject_key('cnpj_root') }} as subject_key
    from edges
{% endmacro %}


{% macro shown_ownership() %}
    with companies as ({{ companies_under('{each_subject_key_in_edges}') }})

    select
        edges.is_upward,
        edges.depth,
        edges.owner_id as owner_ref,
        edges.owner_name,
        {{ shown_number('edges.owner_document') }} as owner_tax_number,
        edges.owner_type,
        edges.cnpj_root as company_ref,
        companies.name as company_name,
        coalesce(companies.tax_number, edges.cnpj_root) as company_tax_number,
        companies.status as company_status,
        companies.activity,
        edges.role,
        -- The registry has only the officers of a listed company or a fund.
        if(edges.relation = 'owner' and company_stops.cnpj_root is not null, 'officer', edges.relation)
            as relation,
        edges.entered_on,
        edges.owned_until,
        edges.is_current,
        edges.link_tier,
        coalesce(owner_stops.stopped_at, edges.stopped_at) as stopped_at,
        edges.source,
        cast(substr(edges.load_version, 1, 10) as date) as source_date
    from {edges} as edges
    left join companies on edges.cnpj_root = companies.cnpj_root
    left join {{ ref('ownership_stops') }} as company_stops on edges.cnpj_root = company_stops.cnpj_root
    left join {{ ref('ownership_stops') }} as owner_stops on edges.owner_id = owner_stops.cnpj_root
{% endmacro %}


{# The subject's public records, added up by source, kind and other party. #}
{% macro shown_records() %}
    with totals as (
        select * from {{ ref('record_totals') }} where subject_id in ({each_subject_id_in_record_links})
    )

    select
        totals.kind,
        totals.name,
        totals.other_name,
        {{ shown_number('totals.other_document') }} as other_tax_number,
        case length(totals.other_document)
            when 14 then left(totals.other_document, 8)
            when 8 then totals.other_document
            when 11 then totals.other_document
        end as other_ref,
        totals.records,
        totals.amount,
        totals.records_not_counted,
        totals.first_date as first_on,
        totals.last_date as last_on,
        links.tier as link_tier,
        totals.source,
        cast(substr(totals.load_version, 1, 10) as date) as source_date,
        row_number() over (
            order by
                {{ tier_rank('links.tier') }}, totals.source, totals.amount desc nulls last, totals.total_id
        ) as place
    from totals
    inner join {record_links} as links on totals.subject_id = links.subject_id
{% endmacro %}


{# Each source of records, with the `gap` for which finding nothing in it proves nothing. #}
{% macro shown_record_sources() %}
    select
        sources.source,
        sources.title,
        case
            when not sources.is_loaded then 'not_loaded'
            when subject.party is null then 'nothing_to_search_by'
            when not sources.nothing_found_means_none or subject.party like '%:%' then 'leaves_some_out'
        end as gap,
        sources.periods,
        sources.leaves_out,
        sources.release_date as source_date
    from {{ ref('record_sources') }} as sources
    cross join {subject} as subject
{% endmacro %}
