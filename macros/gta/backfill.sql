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
    {{ return(columns) }}
{% endmacro %}


{% macro is_supplied(value) -%}
    {% if var('gta_backfill_blanks') | string | lower == 'true' -%}
        coalesce({{ value }}, '') != ''
    {%- else -%}
        {{ value }} is not null
    {%- endif %}
{%- endmacro %}


{# For each of `source`'s rows that gains something: the values, and where each field's came from. #}
{% macro backfill_values(source, losers) %}
    {% set columns = backfilled_columns() %}
    {% set fields = columns.values() | unique | list %}

    {% set notes = [] %}
    {% for field in fields %}
        {% do notes.append("'" ~ field ~ ":' || " ~ field ~ '_from') %}
    {% endfor %}

    select *, {{ array_without_nulls(notes) }} as backfilled
    from (
        select
            {% for column, field in columns.items() %}
                {{ first_supplied(field, column, losers) }} as {{ column }},
            {% endfor %}
            {% for field in fields %}
                {{ first_supplied(field, 'row_source', losers) }} as {{ field }}_from,
            {% endfor %}
            gaps.id
        from (
            select
                {% for field in fields %}
                    not ({{ is_supplied(field) }}) as lacks_{{ field }},
                {% endfor %}
                id
            from {{ source }}
        ) as gaps
        {% for loser in losers %}
            left join {{ loser }} as loser_{{ loop.index }} on gaps.id = loser_{{ loop.index }}.id
        {% endfor %}
        where gaps.lacks_{{ fields | join(' or gaps.lacks_') }}
    )
    where coalesce({{ fields | join('_from, ') }}_from) is not null
{% endmacro %}


{% macro first_supplied(field, column, losers) -%}
    case
        when not gaps.lacks_{{ field }} then null
        {%- for loser in losers %}
            when {{ is_supplied('loser_' ~ loop.index ~ '.' ~ field) }}
                then loser_{{ loop.index }}.{{ column }}
        {%- endfor %}
    end
{%- endmacro %}
