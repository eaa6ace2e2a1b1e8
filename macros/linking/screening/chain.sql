{# The exposures and leads on the permits of each row's party, by supplier and entry. #}
{% macro screening_chain_findings() %}
    with by_permit as (
        select distinct
            subjects.row_id,
            findings.finding,
            findings.kind,
            findings.tier,
            findings.supplier_id,
            findings.tax_number,
            findings.farmer,
            findings.name,
            findings.list,
            findings.entry_id,
            findings.permit_id,
            findings.transport_date,
            findings.permit_head
        from {ids} as ids
        inner join {subjects} as subjects on ids.subject_id = subjects.subject_id
        inner join {{ ref('supplier_findings') }} as findings on ids.party = findings.party
        where
            subjects.relation = 'self'
            and coalesce(findings.transport_date <= {{ screening_day() }}, true)
    ),

    by_supplier as (
        select
            row_id,
            finding,
            kind,
            tier,
            supplier_id,
            tax_number,
            farmer,
            name,
            list,
            entry_id,
            count(*) as permits,
            cast(sum(permit_head) as int64) as head,
            min(transport_date) as first_on,
            max(transport_date) as last_on,
            max(permit_id) as permit_id
        from by_permit
        group by all
    )

    select
        *,
        count(*) over (partition by row_id) as findings_in_row,
        row_number() over (
            partition by row_id
            -- A seller's own listing comes before that of its owner or officer.
            order by
                finding, ends_with(kind, '_listed'), last_on desc, supplier_id, list, entry_id, kind, tier
        ) as place
    from by_supplier
{% endmacro %}


{% macro screening_shown_chain_findings() %}
    select * from {chain_findings} where place <= {{ most_shown() }}
{% endmacro %}


{# What the permits say of each row that has a whole tax number. #}
{% macro screening_chains() %}
    with farmers as (
        select subjects.row_id, farmers.*
        from {ids} as ids
        inner join {subjects} as subjects on ids.subject_id = subjects.subject_id
        left join {{ ref('permit_parties') }} as farmers on ids.party = farmers.party
        where subjects.relation = 'self' and ids.party is not null and ids.doubt is null
    ),

    findings as (
        select row_id, min(finding) as finding from {chain_findings} group by row_id
    ),

    lists as (
        select * from {{ ref('screened_lists') }} where subject in ('environment', 'labour')
    ),

    compared as (
        select
            farmers.row_id,
            countif(
                farmers.party is not null
                and coalesce(farmers.first_movement_on <= {{ screening_day() }}, true)
            ) > 0 as has_permits,
            countif(
                coalesce(farmers.purchases, 0) > 0
                and (farmers.unchecked_purchases > 0 or {{ list_gap(
                    'lists',
                    'farmers.first_movement_on',
                    'least(farmers.last_movement_on, ' ~ screening_day() ~ ')'
                ) }} is not null)
            ) > 0 as has_gap
        from farmers
        cross join lists
        group by farmers.row_id
    )

    select
        compared.row_id,
        case
            when findings.finding is not null then findings.finding
            when not compared.has_permits then 'not in the permits'
            when compared.has_gap then 'partly checked'
            else 'none found'
        end as chain
    from compared
    left join findings on compared.row_id = findings.row_id
{% endmacro %}
