{# Each column that backfill may change, and the field that decides. A geocode brings its method. #}
{% macro backfilled_columns() %}
    {% set columns = {} %}
    {% for end in permit_ends() %}
        {% for name, field in [
            ('geocode', 'geocode'),
            ('geocode_method', 'geocode'),
            ('tax_number', 'tax_number'),
            ('tax_number_raw', 'tax_number'),
            ('farmer', 'farmer'),
            ('name', 'name'),
            ('car_code', 'car_code'),
        ] %}
            {% do columns.update({end ~ '_' ~ name: end ~ '_' ~ field}) %}
        {% endfor %}
    {% endfor %}
    {{ return(dict(columns, info_status='info_status', raw_status='info_status')) }}
{% endmacro %}


{# Whether a source's row has a value for `field`. A cancellation counts from any source at all. #}
{% macro can_give(field, is_used) -%}
    {% if field == 'info_status' -%}
        info_status = 'CANCELLED'
    {%- elif var('gta_backfill_blanks') | string | lower == 'true' -%}
        {{ is_used }} and {{ field }} != ''
    {%- else -%}
        {{ is_used }} and {{ field }} is not null
    {%- endif %}
{%- endmacro %}


{# A number with one bit for each field of `columns` that the row can give. #}
{% macro fields_held(columns, is_used) -%}
    0
    {%- for field in columns.values() | unique %}
        + if({{ can_give(field, is_used) }}, {{ 2 ** loop.index0 }}, 0)
    {%- endfor %}
{%- endmacro %}


{#
    For each permit of `copies`: the first value of each of `columns`, in order of priority. Where
    that is not the winner's own, `<field>_from` and `backfilled` name its source. A copy with
    another owner at one end gives nothing about that end.
#}
{% macro backfill_values(copies, columns, is_used) %}
    {% set notes = ['cast(null as string)'] %}
    with compared as (
        select
            *
            {% for end in permit_ends() %}
                , {{ has_first_owner(end, 'by_priority') }} as is_same_{{ end }}
            {% endfor %}
        from {{ copies }}
        window by_priority as ({{ copies_in_order('priority') }})
    ),

    first_values as (
        select
            {% for column, field in columns.items() %}
                {% set end = field.split('_')[0] %}
                {% set is_donor = is_used ~ ' and is_same_' ~ end if end in permit_ends() else is_used %}
                {% set donor = 'if(' ~ can_give(field, is_donor) ~ ', priority, null)' %}
                min_by({{ column }}, {{ donor }}) as {{ column }},
                {% if column == field %}
                    {% do notes.append("'" ~ field ~ ":' || " ~ field ~ '_from') %}
                    nullif(min_by(row_source, {{ donor }}), min_by(row_source, priority))
                        as {{ field }}_from,
                {% endif %}
            {% endfor %}
            min(priority) as winner,
            id
        from compared
        group by id
    )

    select *, {{ array_without_nulls(notes) }} as backfilled from first_values
{% endmacro %}
