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


{#
    One row per permit that gains something: the values, each field's source as `<field>_from`, and
    `backfilled`. `columns` maps each column to its field, and `shared_permits` names the donors.
#}
{% macro backfill_values(copies, shared_permits, columns) %}
    {% set fields = columns.values() | unique | list %}
    {% set notes = ['cast(null as string)'] %}
    {% for field in fields %}
        {% do notes.append("'" ~ field ~ ":' || " ~ field ~ '_from') %}
    {% endfor %}

    with gaps as (
        select * from {{ shared_permits }}
        where false {% for field in fields %} or {{ field }}_donor is not null {% endfor %}
    ),

    gifts as (
        select
            {% for column, field in columns.items() %}
                max(if(priority = {{ field }}_donor, {{ column }}, null)) as {{ column }},
            {% endfor %}
            {% for field in fields %}
                max(if(priority = {{ field }}_donor, row_source, null)) as {{ field }}_from,
            {% endfor %}
            gaps.id
        from ({{ copies }}) as donors
        inner join gaps on donors.id = gaps.id
        where donors.priority != gaps.winner
        group by gaps.id
    )

    select *, {{ array_without_nulls(notes) }} as backfilled from gifts
{% endmacro %}
