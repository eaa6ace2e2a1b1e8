{#
    Each distinct record of a source, with `keys` in the struct `field`, whether it came as JSON or
    as a row of a CSV or a workbook. `agency` is null unless the row's layout names one.
#}
{% macro permit_records(raw, keys) %}
    select
        {{ carried_columns() }},
        field,
        cast(null as string) as agency,
        if(is_sampled, {{ array_except(json_object_keys('record'), keys) }}, null) as unread_keys
    from ({{ distinct_records(raw, keys, without=raw_table_rows(raw)) }})

    union all

    select * from ({{ mapped_table_rows(raw, keys) }})
{% endmacro %}


{% macro carried_columns() -%}
    record_key, record, source_file, source_modified_at, copies
{%- endmacro %}


{# Landing writes a row as `{"table_row":1,"layout":…,"header":[…],"cells":[…]}`. #}
{% macro is_table_row(record) -%}
    starts_with({{ record }}, '{"table_row":1,')
{%- endmacro %}


{# The rows of CSVs and workbooks, as a table. Testing the name first spares reading the JSON. #}
{% macro raw_table_rows(raw) -%}
    (
        select * from ({{ raw_permits(raw) }})
        where
            not {{ regexp_contains('source_path', '(?i)[.](?:jsonl?|ndjson|parquet)(?:[.]gz)?$') }}
            and {{ is_table_row('record') }}
    )
{%- endmacro %}


{# The rows of CSVs and workbooks, in the shape of `permit_records`. #}
{% macro mapped_table_rows(raw, keys) %}
    {% set fields = keys + ['num_serie', 'agency', 'stratum_label', 'stratum_sex', 'stratum_count'] %}
    {% set ids = keys | select('in', id_fields()) | list %}
    {% set stratum_cell = array_item('cells', 'item.place') %}

    with landed as (
        select
            {{ carried_columns() }},
            is_sampled,
            field.layout,
            field.header,
            {{ json_texts('field.cells') }} as cells
        from ({{ distinct_records(raw_table_rows(raw), ['layout', 'header', 'cells']) }})
    ),

    header_columns as ({{ header_columns(raw) }}),

    places as (
        select
            layout,
            header,
            {% for name in fields %}
                -- Where a heading stands twice, the second column fills the first one's gaps.
                min(if(field = '{{ name }}', place, null)) as {{ name }}_first,
                max(if(field = '{{ name }}', place, null)) as {{ name }}_last,
                max(if(field = '{{ name }}' and place is null, given, null)) as {{ name }}_default,
            {% endfor %}
            array_agg({{ make_struct({
                'label': "if(field = 'stratum', coalesce(given, listed_heading), null)",
                'place': 'place',
                'has_species': 'has_species',
            }) }} order by coalesce(given, listed_heading)) as labels,
            array_agg(if(field is null, coalesce(heading, ''), '') order by heading) as headings
        from header_columns
        group by layout, header
    ),

    mappings as (
        select
            *,
            {{ array_where('labels', 'item.label is not null') }} as strata,
            {{ array_where('headings', "item != ''") }} as unread_headings
        from places
    ),

    refusals as (select min(refusal) as refusal from ({{ table_refusals(raw, 'header_columns') }})),

    picked as (
        select
            {{ carried_columns() }},
            cells,
            if(is_sampled, unread_headings, []) as unread_headings,
            {% for name in fields %}
                coalesce(
                    {{ filled_cell(array_item('cells', name ~ '_first'), name) }},
                    {{ filled_cell(array_item('cells', name ~ '_last'), name) }},
                    {{ name }}_default
                ) as {{ name }},
            {% endfor %}
            {{ array_where(
                'strata',
                stratum_cell ~ " not in ('0', '') and not "
                ~ regexp_contains(stratum_cell, '^\\s*(?:0+(?:[.,]0*)?|-|NA)?\\s*$')
            ) }} as filled_strata
        from landed
        left join mappings on landed.layout = mappings.layout and landed.header = mappings.header
        cross join refusals
        where
            case
                when mappings.header is null then error('A vintage takes 1,000 different headers.')
                when refusal is not null then error(refusal)
                else true
            end
    ),

    {% set values = {} %}
    {% for name in keys %}
        {% do values.update({name: cell_value(name, name)}) %}
    {% endfor %}
    {% if 'num' in keys %}
        {% do values.update({
            'uf': 'coalesce(' ~ part_of_number('uf') ~ ', uf)',
            'serie': 'coalesce(' ~ part_of_number('serie') ~ ', serie)',
            'num': 'coalesce(' ~ part_of_number('num') ~ ', '
                ~ cell_value('coalesce(num_serie, num)', 'num') ~ ')',
            'estratificacao': 'coalesce(estratificacao, ' ~ strata_as_json(stratum_cell) ~ ')',
        }) %}
    {% endif %}

    mapped as (select *, {{ make_struct(values) }} as field from picked)

    select
        {{ carried_columns() }},
        field,
        agency,
        array_concat(unread_headings, {{ array_where(
            '[' ~ rounded_fields(ids) ~ ']', "item != ''"
        ) }}) as unread_keys
    from mapped
{% endmacro %}


{# The state, series or number in `num_serie`: `PA664258O`, `PA-O-664258`, `O 664258`, `664258/O`. #}
{% macro part_of_number(part) -%}
    {% set state = '(?:A[CLMP]|BA|CE|DF|ES|GO|M[AGST]|P[ABEIR]|R[JNORS]|S[CEP]|TO)' -%}
    {% set gap, series = '[-/_. ]*', '[A-Z]{1,2}' -%}
    {% set number = '[0-9]+' -%}
    {% set before = '^(?:' ~ state ~ gap ~ ')?' -%}
    {% set patterns = {
        'uf': ['^(' ~ state ~ ')' ~ gap ~ '(?:' ~ series ~ gap ~ ')?[0-9]'],
        'serie': [
            before ~ '(?:(' ~ series ~ ')' ~ gap ~ ')?' ~ number ~ '$',
            before ~ number ~ gap ~ '(' ~ series ~ ')$',
        ],
        'num': [
            before ~ '(?:' ~ series ~ gap ~ ')?(' ~ number ~ ')$',
            before ~ '(' ~ number ~ ')' ~ gap ~ series ~ '$',
        ],
    } -%}
    {% for pattern in patterns[part] -%}
        {{ regexp_group('upper(num_serie)', pattern) }}{{ ', ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# A row's strata as the API lists them: those in its columns, or the one that the row stands for. #}
{% macro strata_as_json(stratum_cell) -%}
    case
        when array_length(filled_strata) > 0
            then {{ row_as_text(array_of_each('filled_strata', make_struct({
                'descricao': "if(item.has_species, '', coalesce(especie || ' ', '')) || item.label",
                'quantidade': 'trim(' ~ stratum_cell ~ ')',
            }))) }}
        when coalesce(stratum_label, stratum_sex, stratum_count) is not null
            then {{ row_as_text('[' ~ make_struct({
                'descricao': "array_to_string([especie, stratum_sex, stratum_label], ' ')",
                'quantidade': 'stratum_count',
            }) ~ ']') }}
    end
{%- endmacro %}
