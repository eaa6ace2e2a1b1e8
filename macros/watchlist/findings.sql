{#
    What holds today for the watched rows, whose `row_id` is their `watch_id`. Each stage gives some
    of the columns of `raw.watch_findings`, and a `finding_key` that only the row and the fact decide.
#}

{% macro watch_key() -%}
    {%- set parts = [] %}
    {%- for part in varargs %}
        {%- do parts.append("coalesce(cast(" ~ part ~ " as string), '')") %}
    {%- endfor %}
    {{- md5_hex(parts | join(" || '|' || ")) }}
{%- endmacro %}


{% macro watch_columns(table) %}
    {{ return(graph.sources['source.porteira.watch_history.' ~ table].columns if execute else {}) }}
{% endmacro %}


{% macro no_watch_rows(table) %}
    select
    {% for name, column in watch_columns(table).items() %}
        cast(null as {{ column_type(column.data_type or 'string') }}) as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from unnest([1]) where false
{% endmacro %}


{# The hits of screening, and the entries that would be hits if the publisher had not removed them. #}
{% macro watch_listings() %}
    {% set day = screening_day() %}
    with hits as (
        select
            row_id, entry_key, relation, method, link_evidence, owner_name, owner_role, route, standing, status
        from {hits}

        union all

        select
            subjects.row_id,
            candidates.entry_key,
            if(subjects.relation = 'self', candidates.relation, subjects.relation) as relation,
            candidates.method,
            candidates.link_evidence,
            candidates.owner_name,
            candidates.owner_role,
            candidates.route,
            'not_in_force' as standing,
            if(candidates.is_sure, 'match', 'possible') as status
        from {candidates} as candidates
        inner join {subjects} as subjects on candidates.subject_id = subjects.subject_id
        inner join {{ ref('entry_history') }} as history on candidates.entry_key = history.entry_key
        where history.removed_on <= {{ day }}
    ),

    judged as (
        select
            hits.*,
            coalesce(history.lasting_key, hits.entry_key) as lasting_key,
            listings.list,
            listings.entry_id,
            listings.name,
            listings.category,
            listings.starts_on,
            listings.ends_on,
            history.first_seen_on,
            if(history.removed_on <= {{ day }}, history.removed_on, null) as removed_on,
            history.release_date as changed_on,
            case
                when hits.status in ('dismissed', 'set_aside') then hits.status
                when hits.relation = 'former_owner' then 'former_owner'
                -- It may only be in a file that is missing, or in a release that is really newer.
                when history.removed_on <= {{ day }} and lists.gap = 'incomplete' then 'incomplete'
                when history.removed_on <= {{ day }} and not removal.is_date_known then 'undated'
            end as reason
        from hits
        inner join {{ ref('listings') }} as listings on hits.entry_key = listings.entry_key
        inner join {lists} as lists on listings.list = lists.list
        left join {{ ref('entry_history') }} as history on hits.entry_key = history.entry_key
        left join {{ ref('releases') }} as removal
            on history.list = removal.list and history.removed_on = removal.release_date
    ),

    stated as (
        select
            *,
            case
                when reason != 'former_owner' then 'absent'
                when reason is null and standing in ('in_force', 'possibly_in_force') then 'active'
                else 'inactive'
            end as state
        from judged
    )

    select
        {{ watch_key('row_id', "'listing'", 'lasting_key') }} as finding_key,
        row_id as watch_id,
        'listing' as kind,
        state,
        reason,
        status = 'match' as is_sure,
        list as source,
        'cnpj permits sif' as other_sources,
        if(state = 'active', first_seen_on, coalesce(removed_on, changed_on)) as state_since,
        entry_id,
        name as listed_name,
        category,
        standing,
        method as basis,
        link_evidence,
        relation,
        owner_role as role,
        route,
        owner_name as related_name,
        starts_on,
        ends_on,
        removed_on
    from stated
    qualify row_number() over (
        partition by row_id, lasting_key
        order by
            state != 'active', state != 'inactive', status != 'match', relation != 'self', relation,
            length(route), route, owner_name, method, link_evidence
    ) = 1
{% endmacro %}


{# The partners, past and present, of each watched company and of the companies above it. #}
{% macro watch_partners() %}
    with companies as (
        select distinct row_id, party as cnpj_root from {{ watched_ids() }} where length(party) = 8
    ),

    holders as (
        select row_id, cnpj_root, cnpj_root as holder_root, cast(null as string) as route, cast(null as date) as owned_until
        from companies

        union all

        select companies.row_id, companies.cnpj_root, routes.holder_root, routes.route, routes.owned_until
        from companies
        inner join {{ ref('ownership_routes') }} as routes on companies.cnpj_root = routes.cnpj_root
        where not routes.is_cycle
    ),

    partners as (
        select
            *,
            -- A release that lacks the company has lost none of its partners.
            {{ any_true('is_current') }} over (partition by cnpj_root) as is_in_release,
            -- The registry corrects surnames, and a new role makes no new partner.
            if(
                owner_type = 'partner' and starts_with(owner_id, '***'),
                {{ regexp_group('owner_id', '^([^ ]+)') }},
                owner_id
            ) as person
        from {{ ref('ownership') }}
        where cnpj_root in (select holder_root from holders) and relation != 'self'
    ),

    stated as (
        select
            holders.row_id,
            holders.cnpj_root as watched_root,
            holders.route,
            partners.*,
            case
                when holders.owned_until is not null or not partners.is_in_release then 'absent'
                when partners.is_current then 'active'
                else 'inactive'
            end as state,
            if(holders.owned_until is not null, 'holder_left', null) as reason
        from holders
        inner join partners on holders.holder_root = partners.cnpj_root
    )

    select
        {{ watch_key('row_id', "'partner'", 'cnpj_root', 'person') }} as finding_key,
        row_id as watch_id,
        'partner' as kind,
        state,
        reason,
        true as is_sure,
        'cnpj' as source,
        {{ watch_key('row_id', "'company'", 'watched_root') }} as scope_key,
        if(is_current, coalesce(entered_on, date '0001-01-01'), seen_until + 1) as state_since,
        relation,
        role,
        route,
        owner_name as related_name,
        owner_document as related_tax_number,
        owner_id as related_ref,
        entered_on as starts_on,
        seen_until + 1 as removed_on
    from stated
    qualify row_number() over (
        partition by row_id, cnpj_root, person
        order by state != 'active', state != 'inactive', seen_from desc, length(route), route, partnership_id
    ) = 1

    {{ union_by_name() }}

    select
        {{ watch_key('companies.row_id', "'company'", 'companies.cnpj_root') }} as finding_key,
        companies.row_id as watch_id,
        'scope' as kind,
        'active' as state
    from companies
    where companies.cnpj_root in (
        select registry.cnpj_root
        from {{ ref('companies') }} as registry
        inner join companies as watched on registry.cnpj_root = watched.cnpj_root
        union all
        select partners.cnpj_root from partners
    )
{% endmacro %}


{# Exposures and leads by supplier and entry: a plant's as `trace` has them, others' as `screen` has. #}
{% macro watch_suppliers() %}
    {% set shared = [
        'tier', 'kind', 'supplier_id', 'tax_number', 'farmer', 'name', 'geocode', 'permit_id',
        'transport_date', 'permit_head', 'entry_key',
    ] %}
    with found as (
        {% for table in ['exposures', 'leads'] %}
            select plants.row_id, {{ 'true' if loop.first else 'false' }} as is_sure, found.{{ shared | join(', found.') }}
            from {watch_plants} as plants
            inner join {{ ref(table) }} as found on plants.holding_id = found.plant_id
            union all
        {% endfor %}
        select ids.row_id, found.finding = 'exposure' as is_sure, found.{{ shared | join(', found.') }}
        from {{ watched_ids() }} as ids
        inner join {{ ref('supplier_findings') }} as found on ids.party = found.party
        where ids.row_id not in (select row_id from {watch_plants})
    ),

    keyed as (
        select
            found.*,
            history.list,
            history.entry_id,
            history.name as listed_name,
            history.category,
            history.starts_on,
            history.ends_on,
            history.first_seen_on,
            -- A holding's id follows the spelling of its permits, and a tax number does not.
            {{ watch_key(
                'found.row_id', "'supplier'", 'found.tier', 'coalesce(found.tax_number, found.supplier_id)',
                'history.lasting_key'
            ) }} as finding_key
        from found
        inner join {{ ref('entry_history') }} as history on found.entry_key = history.entry_key
    ),

    gravest as (
        select * from keyed
        qualify
            (is_sure or not {{ any_true('is_sure') }} over (partition by finding_key))
            and row_number() over (
                partition by finding_key, permit_id order by {{ kind_rank('kind') }}, supplier_id
            ) = 1
    )

    select
        finding_key,
        row_id as watch_id,
        'supplier' as kind,
        'active' as state,
        is_sure,
        list as source,
        'cnpj permits sif' as other_sources,
        first_seen_on as state_since,
        entry_id,
        listed_name,
        category,
        kind as basis,
        starts_on,
        ends_on,
        tier,
        farmer as related_name,
        tax_number as related_tax_number,
        supplier_id as related_ref,
        name as farm_name,
        geocode,
        {{ permits_of_finding('permit_head') }}
    from gravest
    qualify row_number() over (partition by finding_key order by transport_date desc nulls last, permit_id) = 1
{% endmacro %}


{% macro permits_of_finding(head) -%}
    permit_id,
    count(*) over (partition by finding_key) as permits,
    cast(sum({{ head }}) over (partition by finding_key) as int64) as head,
    min(transport_date) over (partition by finding_key) as first_permit_on,
    transport_date as last_permit_on
{%- endmacro %}


{# All of today's findings, and a scope for each row as it is now written. #}
{% macro watch_found() %}
    {{ no_watch_rows('watch_findings') }}
    {% for stage in ['listings', 'partners', 'suppliers', 'land'] %}
        {{ union_by_name() }}
        select * from {{ '{watch_' ~ stage ~ '}' }}
    {% endfor %}
    {{ union_by_name() }}
    select
        {{ watch_key('row_id', "'revision'", 'written') }} as finding_key,
        row_id as watch_id,
        'scope' as kind,
        'active' as state,
        'revision' as category
    from {cells}
    where column_kind = 'revision'
{% endmacro %}
