{#
    A row with a `refusal` for each file that would be misread. Such faults show only in many rows
    together, so up to 2,000 of each file are looked at. `columns` is a `header_columns`.
#}
{% macro table_refusals(raw, columns) %}
    {# What must not go unread: the fields that give it, and how an unmapped heading gives it away. #}
    {% set subjects = {
        'species': {
            'fields': ['especie', 'SPECIES'], 'heading': 'especie|espanimal|species|taxonomia',
        },
        'status': {'fields': ['status', 'INFO_STATUS'], 'heading': 'status|situacao'},
        'origin': {
            'fields': [
                'origem_mun', 'origem_mun_id', 'origem_mun_cod', 'ORIGIN_CITY', 'ORIGIN_GEOCODE',
            ],
            'heading': '(?:mun|cidade|city).*orig|orig.*(?:mun|cidade|city)',
        },
        'destination': {
            'fields': [
                'dest_mun', 'dest_mun_id', 'dest_mun_cod', 'DESTINATION_CITY', 'DESTINATION_GEOCODE',
            ],
            'heading': '(?:mun|cidade|city).*dest|dest.*(?:mun|cidade|city)',
        },
        'purpose': {'fields': ['finalidade', 'SPECIES_PURPOSE'], 'heading': 'finalidade|purpose'},
        'animals': {'fields': ['totalAnimais', 'NUM_ANIMALS_ASSUMED'], 'heading': 'macho|femea|meses'},
        'number': {'fields': ['num', 'num_serie', 'ID'], 'heading': ''},
    } %}

    with sampled_keys as (
        select record_key from {{ raw_table_rows(raw) }}
        qualify row_number() over (partition by source_path order by content_hash) <= 2000
    ),

    sampled_rows as (
        select
            source_path,
            {{ json_fields('record', ['layout', 'header', 'cells']) }} as part
        from {{ raw_table_rows(raw) }}
        where record_key in (select record_key from sampled_keys)
    ),

    checked_columns as (
        select * from {{ columns }}
        where
            place is not null
            and (field is null or field in {{ sql_names(id_fields() + fields_holding('date')) }})
    ),

    sampled_cells as (
        select source_path, layout, header, heading, field, cell, count(*) as cells
        from (
            select
                sampled.source_path,
                checked.layout,
                checked.header,
                checked.heading,
                checked.field,
                trim({{ array_item('sampled.cells', 'checked.place') }}) as cell
            from (
                select source_path, part.layout, part.header, {{ json_texts('part.cells') }} as cells
                from sampled_rows
            ) as sampled
            inner join checked_columns as checked
                on sampled.layout = checked.layout and sampled.header = checked.header
        )
        where cell not in ('', 'NA')
        group by source_path, layout, header, heading, field, cell
    ),

    known_values as (
        select 'species' as subject, {{ name_key('word') }} as words
        from {{ ref('gta_animal_words') }}
        where species is not null

        union distinct

        select 'status', {{ name_key('raw_status') }} from {{ ref('gta_statuses') }}

        union distinct

        select 'place', words
        from {{ ref('municipalities') }}
        cross join unnest([geocode, {{ name_key('name') }}]) as words
    ),

    judged_cells as (
        select
            sampled_cells.*,
            known_values.subject as looks_like,
            case
                when field in {{ sql_names(fields_holding('date')) }}
                    then {{ permit_date_damage('cell') }}
                when field is not null and {{ id_from_spreadsheet('cell') }} is null
                    then 'rounded'
            end as damage,
            {{ regexp_contains('cell', '^(?:1[3-9]|2[0-9]|3[01])/[0-9]') }} as is_day_first
        from sampled_cells
        left join known_values
            on if(field is null, {{ name_key('cell') }}, null) = known_values.words
    ),

    findings as (
        select
            source_path,
            layout,
            header,
            heading,
            looks_like,
            damage,
            min(cell) as example,
            sum(cells) / sum(sum(cells)) over (partition by source_path, header, heading) as share,
            sum(countif(is_day_first)) over (partition by source_path, header, heading) > 0
                as shows_day_first
        from judged_cells
        group by source_path, layout, header, heading, looks_like, damage
    ),

    unmapped as (
        select
            *,
            {% for subject, about in subjects.items() %}
                max(if(field in {{ sql_names(about.fields) }}, 1, 0)) over (partition by layout, header) = 0
                    as lacks_{{ subject }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ columns }}
        qualify field is null
    ),

    unread as (
        select
            unmapped.*,
            case
                {% for subject, about in subjects.items() %}
                    when
                        lacks_{{ subject }}
                        and (
                            {{ regexp_contains(heading_key('unmapped.heading'), about.heading) }}
                            or likely.looks_like
                            = '{{ 'place' if subject in ('origin', 'destination') else subject }}'
                        )
                        then '{{ subject }}'
                {% endfor %}
            end as subject
        from unmapped
        left join (
            select layout, header, heading, looks_like from findings where share > 0.5
        ) as likely
            on unmapped.layout = likely.layout
            and unmapped.header = likely.header
            and unmapped.heading = likely.heading
    )

    select
        source_path || ': its ' || subject || ' would go unread, as the layout ' || layout
        || ' does not map the column `' || heading || '`. Give the column its field, or `unused`, '
        || 'in seeds/gta/gta_layouts.csv.' as refusal
    from unread
    where subject is not null

    union all

    select
        source_path || ': its column `' || heading || '` holds ' || substr(example, 1, 30) || '; '
        || case damage
            when 'rounded'
                then 'a spreadsheet has rounded it, so fill the column again from its source, as text'
            when 'ambiguous'
                then 'no date shows whether the day or the month comes first, so write them as '
                || 'year-month-day'
            else 'write the dates as day/month/year or year-month-day'
        end || '. Then land the file again.'
    from findings
    where
        damage is not null
        and share > {{ var('gta_damaged_share', 0.02) | float }}
        and not (damage = 'ambiguous' and shows_day_first)
{% endmacro %}


{% macro sql_names(names) -%}
    ('{{ names | join("', '") }}')
{%- endmacro %}
