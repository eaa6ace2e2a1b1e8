{# What is known of each subject. `identity` is the same whenever the subject is screened again. #}
{% macro screening_subjects() %}
    {#- What other systems write for "no date" must not set a hit aside. #}
    {%- set no_birth_date = '\\b(?:18[0-9]{2}|190[01])|1970[-/.]0?1[-/.]0?1\\b|\\b0?1[-/.]0?1[-/.]1970' %}
    with cells as (
        select
            subject_id,
            row_id,
            relation,
            countif(written is not null) > 0 as has_cells,
            min(if(
                column_kind = 'birth_date' and not {{ regexp_contains('written', no_birth_date) }},
                written,
                null
            )) as birth,
            countif(column_kind = 'passport') > 0 as has_passport,
            countif(column_kind = 'other_id') > 0 as has_other_id
        from {cells}
        group by subject_id, row_id, relation
    ),

    ids as (
        select
            subject_id,
            min(doubt) as doubt,
            countif(not is_guess) > 0 as has_id,
            countif(length(party) = 8 and doubt is null and not is_guess) > 0 as has_cnpj,
            countif(masked_cpf is not null and doubt is null and not is_guess) > 0 as has_cpf,
            max(readings) > 1 as is_ambiguous
        from {ids}
        group by subject_id
    ),

    names as (
        select
            subject_id,
            {{ any_true('if(is_given, fits_number, null)') }} as name_fits_number,
            min(if(is_given, name, null)) as name,
            min(if(is_given, null, name)) as known_name
        from {names}
        group by subject_id
    ),

    garbled as (
        select subject_id, min(doubt) as doubt from {given_names} group by subject_id
    ),

    marks as (
        select subject_id, coalesce(party, masked_cpf, written) as mark from {ids}
        union distinct
        select subject_id, name_key as mark from {given_names}
        union distinct
        select
            subject_id,
            coalesce(cast({{ parse_date('written') }} as string), {{ name_key('written') }}) as mark
        from {cells}
        where column_kind in ('birth_date', 'passport', 'other_id')
    ),

    identities as (
        select subject_id, string_agg(mark, '|' order by mark) as identity
        from marks
        group by subject_id
    )

    select
        cells.subject_id,
        cells.row_id,
        cells.relation,
        cells.has_cells,
        identities.identity,
        names.name,
        names.known_name,
        names.name_fits_number,
        {{ parse_date('cells.birth') }} as born_on,
        coalesce(
            extract(year from {{ parse_date('cells.birth') }}),
            cast({{ regexp_group('cells.birth', '\\b((?:19|20)[0-9]{2})\\b') }} as int64)
        ) as birth_year,
        cells.birth is not null or cells.has_passport or coalesce(ids.has_cpf, false) as is_person,
        cells.has_other_id and not coalesce(ids.has_id, false) as has_foreign_id,
        coalesce(ids.has_id, false) as has_id,
        coalesce(ids.has_cnpj, false) as has_cnpj,
        coalesce(ids.has_cpf, false) as has_cpf,
        coalesce(ids.is_ambiguous, false) as is_ambiguous,
        names.subject_id is not null as has_name,
        -- In a column of other things, a number that is no tax number is no fault.
        coalesce(if(cells.relation = 'mentioned', null, ids.doubt), garbled.doubt) as doubt
    from cells
    left join ids on cells.subject_id = ids.subject_id
    left join names on cells.subject_id = names.subject_id
    left join garbled on cells.subject_id = garbled.subject_id
    left join identities on cells.subject_id = identities.subject_id
{% endmacro %}


{# For each row with a company: how far its owners on the day are known, and its registration. #}
{% macro screening_companies(companies=none) %}
    {% set day = screening_day() %}
    with screened as (
        select distinct subjects.row_id, ids.party as cnpj_root
        from {ids} as ids
        inner join {subjects} as subjects on ids.subject_id = subjects.subject_id
        where length(ids.party) = 8 and not ids.is_guess and subjects.relation = 'self'
    ),

    holders as (
        select row_id, cnpj_root as holder_root, 0 as depth from screened

        union all

        select screened.row_id, routes.holder_root, routes.depth
        from screened
        inner join {{ ref('ownership_routes') }} as routes on screened.cnpj_root = routes.cnpj_root
        where {{ linked_on('routes', day) }}
    ),

    partners as (
        select
            cnpj_root,
            countif(relation in ('owner', 'self')) > 0 as has_owners,
            countif(relation = 'owner' and stopped_at != 'person') > 0 as has_unseen_owners
        from {{ ref('ownership') }} as ownership
        where cnpj_root in (select holder_root from holders) and {{ linked_on('ownership', day) }}
        group by cnpj_root
    ),

    judged as (
        select
            holders.row_id,
            holders.depth,
            coalesce(companies.status, if(companies.cnpj_root is null, 'absent', null)) as status,
            coalesce(partners.has_owners, false)
            or {{ is_sole_trader('companies.legal_nature_code') }}
            or (stops.cnpj_root is not null and partners.cnpj_root is not null) as has_owners,
            coalesce(partners.has_unseen_owners, false)
            or stops.cnpj_root is not null
            -- A joint-stock company's shareholders are in its own books, and not in the registry.
            or coalesce(companies.legal_nature_code in ('2038', '2046', '2054', '2097'), false)
            or holders.depth = {{ ownership_depth() }} as has_unseen_owners
        from holders
        left join partners on holders.holder_root = partners.cnpj_root
        left join {{ ref('ownership_stops') }} as stops on holders.holder_root = stops.cnpj_root
        left join {{ companies or ref('companies') }} as companies on holders.holder_root = companies.cnpj_root
    )

    select
        judged.row_id,
        case
            when countif(judged.depth = 0 and not judged.has_owners) > 0 then 'not checked'
            when countif(judged.has_unseen_owners or not judged.has_owners) > 0 then 'partly checked'
            when min(registry.gap) is not null then 'partly checked'
            else 'checked'
        end as owners,
        case
            when min(registry.gap) is not null then 'registry_' || min(registry.gap)
        end as registry_note,
        case
            when min(registry.gap) = 'not_loaded' then null
            else 'company_' || min(if(judged.depth = 0, nullif(judged.status, 'active'), null))
        end as company_note
    from judged
    cross join (
        select {{ list_gap('registry', day, day) }} as gap
        from {{ ref('registry_coverage') }} as registry
    ) as registry
    group by judged.row_id
{% endmacro %}
