{#
    The subject of `show`, from cells whose `column_kind` is one of these columns. `party` is a CPF,
    a CNPJ root or a masked partner's id; for a farm, its owner's.
#}
{% macro shown_subject() %}
    with given as (
        select
            min(subject_id) as subject_id,
            {% for kind in ['party', 'mask', 'name', 'holding', 'entry', 'car', 'branch'] %}
                min(if(column_kind = '{{ kind }}', written, null)) as {{ kind }}{{ ',' if not loop.last }}
            {% endfor %}
        from {cells}
    )

    select
        *,
        {{ subject_key('party') }} as subject_key,
        {{ party_name_key('name') }} as name_key,
        if(length(party) = 11 and party not like '%:%', {{ mask_cpf('party') }}, {{ regexp_replace_all('mask', '[-.]', '') }})
            as masked_cpf,
        if(holding is null, party, null) as own_party,
        if(holding is null and length(party) = 8, party, null) as cnpj_root
    from given
{% endmacro %}


{# Stands for `screening_ids`: the subject's number has been read already. #}
{% macro shown_ids() %}
    select
        subject_id,
        coalesce(party, masked_cpf) as written,
        false as is_guess,
        party,
        masked_cpf,
        cast(null as string) as doubt,
        1 as readings
    from {subject}
    where coalesce(party, masked_cpf) is not null
{% endmacro %}


{# Stands for `screening_known_names`, which would read all of the registry. #}
{% macro shown_known_names() %}
    select distinct
        subject.subject_id,
        names.name,
        {{ party_name_key('names.name') }} as name_key,
        names.name_kind = 'trade' as is_trade_name
    from {own_names} as names
    cross join {subject} as subject
    where
        names.name is not null
        and (
            names.name_kind in ('registered', 'trade', 'person')
            or (names.name_kind in ('stake', 'agent') and names.subject_type != 'company')
        )
{% endmacro %}


{# A name that stands only on a list is surely its own entry. #}
{% macro shown_linked() %}
    select * from ({{ screening_linked() }})

    {{ union_by_name() }}

    select subject_id, true as is_sure, 'self' as relation, entry as entry_key, 'exact' as link_tier
    from {subject}
    where entry is not null
{% endmacro %}


{# Permits give whole numbers, so they cannot be searched for a masked partner. #}
{% macro shown_chains() %}
    select * from ({{ screening_chains() }})
    where not exists (select 1 from {subject} where party like '%:%')
{% endmacro %}


{# Screening's hits, and the subject's entries that a list has since removed. #}
{% macro shown_listings() %}
    with removed as (
        select distinct
            linked.entry_key,
            linked.relation,
            linked.link_tier,
            linked.link_evidence,
            linked.owner_name,
            linked.owner_role,
            linked.owned_until,
            linked.route,
            entries.list,
            entries.entry_id,
            entries.name as entry_name,
            entries.category,
            entries.starts_on,
            entries.ends_on,
            'self' as named_as,
            'link' as method,
            'removed' as status,
            'not_in_force' as standing
        from {linked} as linked
        inner join {{ ref('entry_history') }} as entries on linked.entry_key = entries.entry_key
        where entries.removed_on <= {{ screening_day() }}
    ),

    found as (
        select * from {hits} {{ union_by_name() }} select * from removed
    ),

    related as (
        select entry_key, owner_name, route, min(owner_id) as owner_id from {linked}
        group by entry_key, owner_name, route
    )

    select
        {% for column in [
            'list', 'entry_id', 'entry_name', 'party_kind', 'category', 'status', 'standing', 'starts_on',
            'ends_on', 'relation', 'named_as', 'screened_name', 'method', 'link_tier', 'link_evidence',
            'namesake_root', 'owner_name', 'owner_role', 'owned_until', 'route', 'listed_name', 'score',
            'is_weak', 'is_equal', 'birth_dates', 'birth_date_fit', 'countries', 'country_fit', 'verdict',
            'verdict_note', 'reviewer', 'judged_on', 'entry_key',
        ] -%}
            found.{{ column }},
        {% endfor -%}
        related.owner_id as owner_ref,
        {% for column in [
            'removed_on', 'authority', 'case_number', 'description', 'property_name', 'area_hectares',
            'geocode', 'city', 'state',
        ] -%}
            entries.{{ column }},
        {% endfor -%}
        found.list as source,
        coalesce(entries.last_seen_on, lists.release_date) as source_date,
        row_number() over (
            order by
                found.status != 'match',
                found.status != 'possible',
                found.standing not in ('in_force', 'possibly_in_force'),
                found.relation != 'self',
                found.list,
                found.place,
                found.entry_key,
                found.owner_name
        ) as place
    from found
    left join {lists} as lists on found.list = lists.list
    left join {{ ref('entry_history') }} as entries on found.entry_key = entries.entry_key
    left join related
        on
            found.entry_key = related.entry_key
            and found.owner_name = related.owner_name
            and found.route = related.route
{% endmacro %}


{# Each list with its word for the subject. #}
{% macro shown_lists() %}
    with lists as (
        select *, row_number() over (order by list) - 1 as place from {lists}
    )

    select
        lists.list,
        titles.title,
        {{ array_item('result.statuses', 'lists.place') }} as status,
        lists.gap,
        lists.missing_tables,
        lists.list as source,
        lists.release_date as source_date
    from lists
    cross join {rows} as result
    left join {{ ref('coverage') }} as titles on lists.list = titles.list
{% endmacro %}


{# Screening's findings in the chain, or for a farm with no number those on its way to a plant. #}
{% macro shown_leads() %}
    {% set columns = 'finding, kind, supplier_id, tax_number, farmer, name, list, entry_id' %}
    with unnumbered as (
        {% for finding in ['exposure', 'lead'] %}
            select distinct '{{ finding }}' as {{ columns }}, permit_id, transport_date, permit_head
            from {{ ref(finding ~ 's') }}
            where supplier_id in ({each_holding_in_unnumbered_farm})
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ),

    found as (
        select {{ columns }}, tier, permits, head, first_on, last_on, permit_id from {chain_findings}

        union all

        select
            {{ columns }}, 0, count(*), cast(sum(permit_head) as int64),
            min(transport_date), max(transport_date), max(permit_id)
        from unnumbered
        group by {{ columns }}
    )

    select
        finding,
        kind,
        tier,
        supplier_id as ref,
        name,
        farmer,
        {{ shown_number('tax_number') }} as tax_number,
        list,
        entry_id,
        permits,
        head,
        first_on,
        last_on,
        permit_id,
        coalesce(list, 'permits') as source,
        last_on as source_date,
        row_number() over (
            order by finding, ends_with(kind, '_listed'), last_on desc, supplier_id, list, entry_id, kind, tier
        ) as place
    from found
{% endmacro %}


{# The row's summary, as `screen` gives it. A lead on a farm with no number counts too. #}
{% macro shown_screening() %}
    select
        if(leads.finding is not null and result.screening != 'match', 'possible', result.screening)
            as screening,
        result.adverse_today,
        result.owners,
        coalesce(leads.finding, result.chain) as chain,
        result.land,
        {{ screening_day() }} as screened_on
    from {rows} as result
    cross join (select min(finding) as finding from {leads}) as leads
{% endmacro %}


{# What could not be checked, and why. `sources` are the lists or the sources of records. #}
{% macro shown_gaps() %}
    {% set day = screening_day() %}
    with gaps as (
        select
            1 as place,
            'party' as topic,
            if(note = 'too_short', 'nobody_named', note) as reason,
            cast(null as string) as source
        from {rows} as result
        cross join unnest(split(result.notes, ' ')) as note
        where note != '' and (note = 'company_absent' or not {{ regexp_contains('note', '^(?:company|registry)_') }})

        union all

        select 1, 'party', 'branch_absent', branch from {subject}
        where
            left(branch, 8) = cnpj_root
            and {{ is_valid_cnpj('branch') }}
            and exists (select 1 from {establishments})
            and not exists (select 1 from {establishments} where is_asked)

        union all

        select 2, 'lists', coalesce(gap, 'nothing_to_search_by'), list from {list_results}
        where gap is not null or status = 'not checked'

        union all

        select 3, 'registry', {{ list_gap('registry', day, day) }}, 'cnpj'
        from {{ ref('registry_coverage') }} as registry

        union all

        select 4, 'owners', nullif(owners, 'checked'), null from {rows}

        union all

        select 5, 'chain', chain, null from {rows}
        where chain in ('permits not consulted', 'partly checked', 'not checked')

        union all

        select
            6,
            'land',
            case
                when not exists (select 1 from {{ ref('geo_properties') }}) then 'not_loaded'
                when not exists (select 1 from {properties}) then 'no_property'
                when exists (select 1 from {farms} where kind = 'farm' and properties = 0) then 'farms_untied'
            end,
            null

        union all

        select 6, 'land', 'layers_missing', car_code from {properties}
        where
            hectares is null
            or unchecked_layers is not null
            or coalesce(clearing_unknown_before, clearing_unknown_after) is not null

        union all

        select 7, 'records', gap, source from {record_results}
    )

    select min(place) as place, topic, reason, string_agg(source, ', ' order by source) as sources
    from gaps
    -- Of a property, the note on the party says it all.
    where reason is not null and (topic in ('party', 'land') or (select car from {subject}) is null)
    group by topic, reason
{% endmacro %}
