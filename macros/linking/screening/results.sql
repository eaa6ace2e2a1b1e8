{% macro screening_day() -%}
    cast($today as date)
{%- endmacro %}


{# How many hits of a row are shown for each list, and how many findings in its chain. #}
{% macro most_shown() %}
    {{- return(20) -}}
{% endmacro %}


{# What each row gave to search by. A row is only as well checked as its least known subject. #}
{% macro screening_inputs() %}
    select
        row_id,
        min(doubt) as doubt,
        countif(relation = 'self' and (has_name or has_id)) > 0 as has_party,
        countif(relation != 'mentioned' and has_id and not has_name) = 0 as has_names,
        countif(relation = 'self' and has_id) > 0 as has_id,
        countif(relation = 'self' and has_cells) > 0 as has_cells,
        countif(relation = 'self' and is_person) > 0 as is_person,
        countif(relation = 'self' and has_foreign_id) > 0 as has_foreign_id,
        countif(relation = 'owner' and (has_name or has_id)) > 0 as names_owners,
        countif(relation != 'mentioned' and is_ambiguous) > 0 as is_ambiguous,
        countif(relation = 'self' and not name_fits_number) > 0 as name_differs,
        min(if(relation = 'self' and has_cnpj and not name_fits_number, known_name, null))
            as registered_name
    from {subjects}
    group by row_id
{% endmacro %}


{# Stands while no land is loaded. Otherwise the stage of the same name in `land_queries` does. #}
{% macro screening_land() %}
    select distinct row_id, 'not checked' as land, true as has_car_code
    from {cells}
    where column_kind = 'car'
{% endmacro %}


{# The result of each row. `statuses` are in the order of the lists' names. #}
{% macro screening_rows() %}
    {% set is_sanction = "standing in ('in_force', 'possibly_in_force')" %}
    with open_hits as (
        select * from {hits} where status in ('match', 'possible')
    ),

    found_in_list as (
        select row_id, list, min(status) as status from open_hits group by row_id, list
    ),

    by_list as (
        select
            inputs.row_id,
            lists.list,
            case
                when found_in_list.status is not null then found_in_list.status
                when lists.gap is not null or inputs.doubt is not null or not inputs.has_party
                    then 'not checked'
                when inputs.has_names or lists.identifies_by != 'name' then 'clear'
                else 'not checked'
            end as status
        from {inputs} as inputs
        cross join {lists} as lists
        left join found_in_list
            on inputs.row_id = found_in_list.row_id and lists.list = found_in_list.list
    ),

    by_row as (
        select
            row_id,
            array_agg(status order by list) as statuses,
            countif(status = 'clear') as cleared,
            countif(status = 'not checked') as unchecked
        from by_list
        group by row_id
    ),

    found as (
        select
            row_id,
            min(status) as status,
            case
                when countif(relation = 'self' and status = 'match' and standing = 'in_force') > 0
                    then 'yes'
                -- An owner's sanction may extend to the company, but is not the company's own.
                when countif(relation in ('self', 'owner') and {{ is_sanction }}) > 0 then 'possibly'
            end as adverse_today,
            string_agg(distinct relation, ' ' order by relation) as hit_on,
            string_agg(distinct if({{ is_sanction }}, relation, null), ' '
                order by if({{ is_sanction }}, relation, null)) as sanction_on
        from open_hits
        group by row_id
    ),

    gathered as (
        select
            inputs.*,
            by_row.statuses,
            by_row.cleared,
            by_row.unchecked,
            found.status,
            found.adverse_today,
            found.hit_on,
            found.sanction_on,
            companies.registry_note,
            companies.company_note,
            case
                when companies.owners in ('checked', 'partly checked') then companies.owners
                when inputs.names_owners then 'partly checked'
                when companies.owners is not null or not inputs.is_person then 'not checked'
            end as owners,
            case
                when permits.parties = 0 then 'permits not consulted'
                else coalesce(chains.chain, 'not checked')
            end as chain,
            coalesce(on_land.land, 'not checked') as land,
            coalesce(on_land.has_car_code, false) as has_car_code
        from {inputs} as inputs
        inner join by_row on inputs.row_id = by_row.row_id
        cross join (select count(*) as parties from {{ ref('permit_parties') }}) as permits
        left join found on inputs.row_id = found.row_id
        left join {companies} as companies on inputs.row_id = companies.row_id
        left join {chains} as chains on inputs.row_id = chains.row_id
        left join {land} as on_land on inputs.row_id = on_land.row_id
    )

    select
        row_id,
        case
            when land = 'flagged' then 'match'
            when status is not null then status
            when chain in ('exposure', 'lead') or land = 'uncertain' then 'possible'
            when cleared = 0 and (has_party or doubt is not null or land = 'not checked')
                then 'not checked'
            when
                unchecked > 0
                or coalesce(owners, 'checked') != 'checked'
                or chain in ('not checked', 'partly checked')
                or (has_car_code and land != 'none found')
                then 'clear where checked'
            else 'clear'
        end as screening,
        adverse_today,
        owners,
        hit_on,
        sanction_on,
        chain,
        land,
        statuses,
        registered_name,
        status is null and (doubt is not null or not (has_party or has_car_code)) as is_unusable,
        array_to_string([
            case
                when doubt is not null then doubt
                when not has_cells then 'nothing_given'
                when has_car_code and not has_party then 'land_only'
                when not has_party then 'too_short'
                when is_ambiguous then 'ambiguous_id'
                when has_foreign_id then 'foreign_id'
                when not has_id then 'name_only'
                when not has_names then 'no_name'
            end,
            if(name_differs, 'name_differs', null),
            company_note,
            registry_note
        ], ' ') as notes
    from gathered
{% endmacro %}
