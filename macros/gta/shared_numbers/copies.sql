{#
    The records of a source that share their number with another, typed: one row per copy of a
    permit, with its `precedence`. The rows of a permit's strata in one file make one copy.
#}
{% macro permit_copies(parsed, places, strata, row_source, gta_source_year=none) %}
    {{ tag_for_vintages() }}
    {% set route = [
        'written_number',
        'cast(transport_date as string)',
        'origin_tax_number_sign',
        'origin_code_sign',
        'destination_tax_number_sign',
        'destination_code_sign',
    ] %}
    with shared_records as (
        select * from {{ parsed }}
        where
            id in (
                select id from {{ parsed }} group by id having count(*) > 1

                union all

                select spelling
                from (
                    select id from {{ parsed }}
                    where
                        {{ has_series('id') }}
                        and {{ without_series('id') }} in (
                            select id from {{ parsed }} where not {{ has_series('id') }}
                        )
                )
                cross join unnest([id, {{ without_series('id') }}]) as spelling
            )
    ),

    typed as (
        {{ typed_permits(parsed, places, strata, row_source, gta_source_year, only='shared_records') }}
    ),

    weighed as (
        select
            *,
            id as written_number,
            0 as age,
            -- A permit goes from pending to valid to cancelled, and never back.
            case info_status
                when 'CANCELLED' then 3 when 'VALID' then 2 when 'UNKNOWN' then 1 else 0
            end as stage,
            {{ md5_hex(row_as_text(struct_of(permit_columns()))) }} as content
        from typed
    ),

    routed as (
        select
            record_key,
            permit_id,
            source_file,
            source_modified_at,
            stage,
            content,
            num_animals,
            array_length(animals) as strata,
            {{ array_item('animals', '0') }} as stratum,
            concat(
                {% for value in route %}
                    coalesce({{ value }}, min({{ value }}) over (partition by permit_id, source_file), ''),
                    '|'{{ ',' if not loop.last }}
                {% endfor %}
            ) as route
        from ({{ tell_permits_apart('select * from weighed') }})
    ),

    -- Rows of one stratum each add up while their labels differ. A label that comes again starts
    -- another copy, as does each record that is no single stratum.
    parts as (
        select
            *,
            stratum.description,
            stratum.sex,
            stratum.lower_age,
            stratum.upper_age,
            coalesce(stratum.amount_sent, num_animals) as amount_sent,
            strata = 1 and stratum.description is not null as is_part,
            row_number() over (
                partition by permit_id, source_file, route, if(strata = 1, stratum.description, null)
                order by stage desc, num_animals desc nulls last, content
            ) as copy_in_file
        from routed
    ),

    whole_copies as (
        select
            permit_id,
            source_file,
            min_by(record_key, cast(3 - stage as string) || content) as record_key,
            count(*) as records,
            max(source_modified_at) as source_modified_at,
            max(stage) as stage,
            sum(strata) as strata,
            min(content) as content,
            array_agg({{ stratum_struct() }} order by sex desc nulls last, lower_age, description)
                as animals,
            -- A total above its row's own count is the whole permit's.
            coalesce(
                max(if(num_animals > amount_sent, num_animals, null)),
                if(count(num_animals) = count(*), cast(sum(num_animals) as int64), null)
            ) as num_animals
        from parts
        group by permit_id, source_file, route, is_part, copy_in_file
    )

    select
        typed.id as permit_number,
        row_number() over (
            partition by copies.permit_id
            order by
                copies.source_modified_at desc,
                copies.stage desc,
                copies.strata desc,
                copies.num_animals desc nulls last,
                copies.content
        ) as precedence,
        copies.records,
        copies.permit_id as id,
        if(copies.records > 1, copies.animals, typed.animals) as animals,
        copies.num_animals,
        typed.{{ permit_columns() | reject('in', ['id', 'animals', 'num_animals']) | join(', typed.') }}
    from whole_copies as copies
    inner join typed on copies.record_key = typed.record_key
{% endmacro %}


{% macro struct_of(columns) -%}
    {{ make_struct(dict(zip(columns, columns))) }}
{%- endmacro %}


{#
    One row per permit of `copies`: its first copy, with what that lacks from the next that has it.
    A copy that names another party gives nothing about that end.
#}
{% macro merged_copies(copies) %}
    {% set has_value = {
        'transport_date': 'transport_date is not null',
        'transport_year': 'transport_year = coalesce(extract(year from first_date), transport_year)',
        'info_status': "if(is_cancelled, info_status = 'CANCELLED', raw_status != '')",
        'raw_status': "if(is_cancelled, info_status = 'CANCELLED', raw_status != '')",
        'animals': 'array_length(animals) > 0 and coalesce(num_animals = first_total, true)',
        'num_animals': 'num_animals is not null',
        'movement_kind': "species_purpose is not null or movement_kind != 'farm'",
        'final_movement': "species_purpose is not null or movement_kind != 'farm'",
    } %}
    with firsts as (
        select
            *,
            {% for end in permit_ends() %}
                {% for value in [comparable_code(end ~ '_code'), end ~ '_geocode'] %}
                    coalesce({{ value }} = first_value({{ value }} ignore nulls) over copies_in_order, true)
                    and
                {% endfor %}
                {{ has_first_owner(end, 'copies_in_order') }} as is_same_{{ end }},
                first_value({{ whole_tax_number(end ~ '_tax_number') }} ignore nulls)
                    over copies_in_order as first_{{ end }}_owner,
            {% endfor %}
            first_value(transport_date ignore nulls) over copies_in_order as first_date,
            first_value(num_animals ignore nulls) over copies_in_order as first_total,
            {{ any_true("info_status = 'CANCELLED'") }} over copies_in_order as is_cancelled
        from {{ copies }}
        window copies_in_order as ({{ copies_in_order() }})
    ),

    filled as (
        select
            {% for column in permit_columns() %}
                {% set end = column.split('_')[0] %}
                {% set conditions = [has_value.get(column, column ~ " != ''")] %}
                {% if end in permit_ends() %}
                    {% do conditions.append('is_same_' ~ end) %}
                {% endif %}
                {% if 'tax_number' in column %}
                    {# A whole tax number goes before a masked one. #}
                    {% do conditions.append(
                        'coalesce(' ~ end ~ '_tax_number = first_' ~ end ~ '_owner, true)'
                    ) %}
                {% endif %}
                coalesce(
                    first_value(if({{ conditions | join(' and ') }}, {{ column }}, null) ignore nulls)
                        over copies_in_order,
                    {{ column }}
                ) as {{ column }},
            {% endfor %}
            precedence
        from firsts
        window copies_in_order as ({{ copies_in_order() }})
    )

    select * from filled
    where precedence = 1
{% endmacro %}


{% macro copies_in_order(order='precedence') -%}
    partition by id order by {{ order }} rows between unbounded preceding and unbounded following
{%- endmacro %}
