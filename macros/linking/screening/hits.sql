{# The entries that the links tie to a subject's number, or to a company of the subject's name. #}
{% macro screening_linked() %}
    -- Apart from the join below, so that the registry's names are not read when there are none.
    with unnumbered as (
        select distinct given.subject_id, given.name_key
        from {given_names} as given
        inner join {subjects} as subjects on given.subject_id = subjects.subject_id
        where subjects.relation != 'mentioned' and not (subjects.has_cnpj or subjects.has_cpf)
    ),

    parties as (
        select
            subject_id,
            party,
            readings = 1 and doubt is null and not is_guess as is_sure,
            cast(null as string) as namesake_root
        from {ids}
        where party is not null

        union distinct

        select given.subject_id, known.party, false as is_sure, known.party as namesake_root
        from unnumbered as given
        inner join {{ ref('party_names') }} as known on given.name_key = known.name_key
        where known.kind = 'company'
    ),

    found as (
        select
            parties.subject_id,
            parties.namesake_root,
            parties.is_sure and found.link_tier in ('exact', 'reviewed') as is_sure,
            {{ relation_on('found', screening_day()) }} as relation,
            found.entry_key,
            found.link_tier,
            found.evidence as link_evidence,
            found.owner_id,
            found.owner_name,
            found.owner_role,
            found.owned_until,
            found.route
        from parties
        inner join {{ ref('party_listings') }} as found on parties.party = found.party
    )

    select * from found where relation is not null
{% endmacro %}


{# The entries that a subject's name, masked CPF or passport fits, with no link between them. #}
{% macro screening_unlinked() %}
    with documents as (
        select entry_key, countif(length(party) = 11) > 0 as has_cpf
        from {{ ref('listing_documents') }}
        group by entry_key
    ),

    by_name as (
        select names.subject_id, matches.entry_key, 'name' as method
        from {names} as names
        inner join {name_matches} as matches on names.name = matches.name
        inner join {subjects} as subjects on names.subject_id = subjects.subject_id
        inner join {{ ref('listings') }} as listings on matches.entry_key = listings.entry_key
        left join documents on matches.entry_key = documents.entry_key
        -- A namesake with another document is someone else, if the document is surely this name's.
        where case
            when documents.entry_key is null and listings.masked_cpf is null then true
            when not names.is_given then false
            when not (subjects.has_cnpj or subjects.has_cpf) or not names.fits_number then true
            when matches.score < 0.9 then false
            when subjects.has_cnpj then names.fits_number is null
            -- A person may be listed under their CNPJ as a sole trader.
            else not coalesce(documents.has_cpf, false) and listings.masked_cpf is null
        end
    ),

    by_mask as (
        select
            masks.subject_id,
            masks.entry_key,
            case
                when masks.name_key = masks.listed_key then 'mask_and_name'
                when masks.name_key is null or masks.listed_key is null then 'mask'
                when agreeing.name is not null then 'mask_and_similar_name'
                -- Surnames are shortened, and change at a marriage.
                when
                    {{ regexp_group('masks.name_key', '^([^ ]+)') }}
                    = {{ regexp_group('masks.listed_key', '^([^ ]+)') }}
                    then 'mask_and_first_name'
            end as method
        from {same_masks} as masks
        left join {agreeing_names} as agreeing
            on masks.name = agreeing.name and masks.listed_name = agreeing.other_name
    ),

    passports as (
        select listings.entry_key, passport
        from {{ ref('listings') }} as listings
        cross join unnest(listings.passports) as passport
        where length(passport) >= 5
    ),

    by_passport as (
        select cells.subject_id, passports.entry_key, 'passport' as method
        from {cells} as cells
        cross join unnest(split(replace(cells.written, ',', ';'), ';')) as number
        inner join passports
            on {{ regexp_replace_all('upper(number)', '[^0-9A-Z]', '') }} = passports.passport
        where cells.column_kind in ('passport', 'other_id', 'id')
    ),

    rejected as (
        select ids.subject_id, links.left_id as entry_key
        from {ids} as ids
        inner join {{ ref('links') }} as links on ids.party = links.right_id
        where links.verdict = 'rejected'
    )

    select distinct unlinked.*
    from (
        select * from by_name
        union all
        select * from by_mask where method is not null
        union all
        select * from by_passport
    ) as unlinked
    left join rejected
        on unlinked.subject_id = rejected.subject_id and unlinked.entry_key = rejected.entry_key
    where rejected.subject_id is null
{% endmacro %}


{# A row for each subject, entry and related party: its best reason, and how well the names fit. #}
{% macro screening_candidates() %}
    with reasons as (
        select
            subject_id,
            entry_key,
            'link' as method,
            if(namesake_root is not null, 6, if(link_tier = 'candidate', 5, 1)) as precedence,
            is_sure,
            relation,
            namesake_root,
            link_tier,
            link_evidence,
            owner_id,
            owner_name,
            owner_role,
            owned_until,
            route
        from {linked}

        union all

        select
            subject_id,
            entry_key,
            method,
            case method when 'passport' then 2 when 'name' then 4 else 3 end as precedence,
            false as is_sure,
            'self' as relation,
            null, null, null, null, null, null, null, null
        from {unlinked}
    ),

    best as (
        select * from reasons
        qualify row_number() over (
            partition by subject_id, entry_key, owner_id
            order by
                is_sure desc,
                precedence,
                relation = 'former_owner',
                relation != 'owner',
                method,
                link_evidence,
                namesake_root,
                route,
                owned_until desc,
                owner_role
        ) = 1
    ),

    compared as (
        select
            best.*,
            coalesce(best.owner_name, names.name) as compared_name
        from best
        left join {names} as names on best.subject_id = names.subject_id and best.owner_id is null
    )

    select
        compared.*,
        matches.listed_name,
        matches.score,
        coalesce(matches.is_weak, false) as is_weak,
        coalesce(matches.is_equal, false) as is_equal
    from compared
    left join {name_matches} as matches
        on compared.compared_name = matches.name and compared.entry_key = matches.entry_key
    qualify row_number() over (
        partition by compared.subject_id, compared.entry_key, compared.owner_id
        order by matches.score desc nulls last, compared.compared_name
    ) = 1
{% endmacro %}


{# How the user's birth date and country compare with those of each candidate entry. #}
{% macro screening_particulars() %}
    with pairs as (
        select candidates.subject_id, listings.entry_key, listings.birth_dates, listings.countries
        from {candidates} as candidates
        inner join {{ ref('listings') }} as listings on candidates.entry_key = listings.entry_key
        where candidates.owner_id is null
    ),

    compared as (
        select
            pairs.subject_id,
            pairs.entry_key,
            case
                when starts_with(cast(subjects.born_on as string), born) then 2
                when subjects.born_on is null and starts_with(born, cast(subjects.birth_year as string))
                    then 2
                -- Lists often know only about when someone was born.
                when abs(subjects.birth_year - cast(substr(born, 1, 4) as int64)) <= 2 then 1
                when substr(cast(subjects.born_on as string), 6) = substr(born, 6) then 1
                else 0
            end as birth_fit,
            cast(null as int64) as country_fit
        from pairs
        cross join unnest(pairs.birth_dates) as born
        inner join {subjects} as subjects on pairs.subject_id = subjects.subject_id
        where subjects.birth_year is not null

        union all

        select
            pairs.subject_id,
            pairs.entry_key,
            null as birth_fit,
            if(
                strpos(
                    ' ' || {{ name_key('country') }} || ' ', ' ' || {{ name_key('cells.written') }} || ' '
                ) > 0,
                2,
                0
            ) as country_fit
        from pairs
        cross join unnest(pairs.countries) as country
        inner join {cells} as cells on pairs.subject_id = cells.subject_id
        where cells.column_kind = 'country'
    )

    select
        subject_id,
        entry_key,
        case max(birth_fit) when 2 then 'same' when 1 then 'near' when 0 then 'differs' end
            as birth_date_fit,
        case max(country_fit) when 2 then 'same' when 0 then 'differs' end as country_fit
    from compared
    group by subject_id, entry_key
{% endmacro %}


{#
    The candidates whose entry counts on the day, with what they amount to:
    a `status` of match, possible, set_aside (by the birth date) or dismissed (by a person).
#}
{% macro screening_hits() %}
    {% set day = screening_day() %}
    with described as (
        select
            subjects.row_id,
            subjects.name as screened_name,
            subjects.relation as named_as,
            case
                when subjects.relation = 'self' then candidates.relation
                when subjects.relation = 'owner' and candidates.relation != 'self'
                    then candidates.relation
                else subjects.relation
            end as relation,
            'H' || substr({{ md5_hex("subjects.identity || '|' || " ~ without_hidden_digits(
                "(coalesce(history.lasting_key, candidates.entry_key)"
                ~ " || '|' || coalesce(candidates.owner_id, ''))"
            )) }}, 1, 24) as hit_key,
            candidates.is_sure
            or (candidates.method = 'passport' and candidates.score is not null) as is_sure,
            {% for column in [
                'entry_key', 'method', 'namesake_root', 'link_tier', 'link_evidence', 'owner_name',
                'owner_role', 'owned_until', 'route', 'listed_name', 'score', 'is_weak', 'is_equal',
            ] -%}
                candidates.{{ column }},
            {% endfor -%}
            particulars.birth_date_fit,
            particulars.country_fit,
            listings.list,
            listings.entry_id,
            listings.name as entry_name,
            listings.party_kind,
            listings.category,
            listings.starts_on,
            listings.ends_on,
            array_to_string(listings.birth_dates, '; ') as birth_dates,
            array_to_string(listings.countries, '; ') as countries,
            {{ standing_on('listings', 'history', day) }} as standing
        from {candidates} as candidates
        inner join {subjects} as subjects on candidates.subject_id = subjects.subject_id
        inner join {{ ref('listings') }} as listings on candidates.entry_key = listings.entry_key
        left join {{ ref('entry_history') }} as history on candidates.entry_key = history.entry_key
        left join {particulars} as particulars
            on
                candidates.subject_id = particulars.subject_id
                and candidates.entry_key = particulars.entry_key
                and candidates.owner_id is null
        left join (
            select list, min(release_date) as release_date
            from {{ ref('releases') }}
            where is_date_known and release_date >= {{ day }}
            group by list
        ) as next_release on listings.list = next_release.list
        where
            coalesce({{ day }} < history.removed_on, true)
            and coalesce(
                history.first_seen_on <= {{ day }} or listings.starts_on <= {{ day }},
                -- With no stated start, it came at some time before the release that first had it.
                history.first_seen_on <= next_release.release_date,
                listings.starts_on is null or listings.starts_on <= {{ day }}
            )
    ),

    judged as (
        select
            described.*,
            verdicts.verdict,
            verdicts.note as verdict_note,
            verdicts.reviewer,
            verdicts.judged_on,
            case
                when verdicts.verdict = 'rejected' then 'dismissed'
                when described.is_sure or verdicts.verdict = 'accepted'
                    then if(described.relation in ('self', 'owner'), 'match', 'possible')
                when described.method = 'name' and described.birth_date_fit = 'differs'
                    then 'set_aside'
                else 'possible'
            end as status,
            {{ takes_verdict('described') }} as takes_verdict
        from described
        left join {{ ref('screening_verdicts') }} as verdicts
            on described.hit_key = verdicts.hit_key and {{ takes_verdict('described') }}
    )

    select
        *,
        count(*) over (partition by row_id, list) as hits_in_list,
        row_number() over (
            partition by row_id, list
            order by
                status != 'match',
                status != 'possible',
                standing not in ('in_force', 'possibly_in_force'),
                relation != 'self',
                coalesce(birth_date_fit, '') != 'same',
                coalesce(country_fit, '') != 'same',
                score desc nulls first,
                entry_key,
                hit_key,
                named_as
        ) as place
    from judged
{% endmacro %}


{# That a party's own tax number is on a list is no matter of opinion. #}
{% macro takes_verdict(hit) -%}
    not ({{ hit }}.is_sure and {{ hit }}.relation = 'self' and coalesce({{ hit }}.link_tier = 'exact', false))
{%- endmacro %}


{# The evidence that is shown: the first hits of each row in each list. #}
{% macro screening_shown_hits() %}
    select * from {hits} where place <= {{ most_shown() }}
{% endmacro %}
