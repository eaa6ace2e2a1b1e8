{# The `list` key of a raw table's source; none if that source is not a list. #}
{% macro list_declaration(table) %}
    {{ return(table.source_meta.get('porteira', {}).get('list')) }}
{% endmacro %}


{# Every list's raw tables. Empty while dbt parses. #}
{% macro list_tables() %}
    {% set tables = [] %}
    {% for table in (graph.sources.values() if execute else []) | sort(attribute='name') %}
        {% do tables.append(table) if list_declaration(table) is not none %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# A query with these columns of every list's staging table. #}
{% macro listed_rows(columns, where='true') %}
    {{ staged_rows('PORTEIRA_LISTS', 'entries', columns, where, linted='linted_list') }}
{% endmacro %}


{# A query with a row for each list's raw table, and what its declaration says. #}
{% macro declared_lists() %}
    select declared.* from (select declared from unnest([
        {%- for table in list_tables() %}
        {% set declared = list_declaration(table) -%}
        {{ make_struct({
            'list': text_literal(table.source_name),
            'table_name': text_literal(table.name),
            'may_be_empty': table.config.meta.get('porteira', {}).get('may_be_empty', false) | lower,
            'states_its_date': ('release_date' in table.source_meta.porteira) | lower,
            'title': text_literal(declared.title),
            'subject': text_literal(declared.subject),
            'identifies_by': text_literal(declared.identifies_by),
            'is_sanction': declared.get('is_sanction', true) | lower,
            'keeps_ended_entries': declared.get('keeps_ended_entries', false) | lower,
            'longest_gap_days': declared.get('longest_gap_days', 0) | string,
            'max_age_days': declared.max_age_days | string,
        }) }}{{ ',' if not loop.last }}
        {%- endfor %}
    ]) as declared)
{% endmacro %}
