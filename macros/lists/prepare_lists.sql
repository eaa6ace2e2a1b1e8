{# Makes an empty placeholder for each list's history that is not stored yet. #}
{% macro prepare_lists() %}
    {% if execute and target.type != 'athena' %}
        {% set made = [] %}
        {% for table in list_tables() %}
            {{ placeholder_table(history_relation(table.identifier), {
                'first_load_version': {'name': 'first_load_version'},
                'removed_on': {'name': 'removed_on', 'data_type': 'date'},
            }, made) }}
        {% endfor %}
        {{ by_dialect('', forget_landings(made)) }}
        {{ copy_snapshot_to_raw() }}
    {% endif %}
{% endmacro %}


{#
    On BigQuery, dbt alone cannot write to the home. It copies the first version's snapshot into the
    raw dataset before a model replaces it, and the next command brings that copy home.
#}
{% macro copy_snapshot_to_raw() %}
    {% set source = graph.sources.get('source.porteira.list_snapshot.snapshot_entries') %}
    {% set snapshot = project_relation('lists', 'entry_versions') %}
    {% set stored = own_table(snapshot) if source %}
    {% if stored and 'dbt_scd_id' in stored.schema | map(attribute='name') %}
        {% set copy = project_relation('raw', source.identifier) %}
        {% set existing = own_table(copy) %}
        {% if not existing or existing.table_type == 'VIEW' %}
            drop view if exists {{ copy }};
            create table {{ copy }} {{ porteira_label() }} as
            select * replace (cast(fine as string) as fine), 'bigquery' as moved_from
            from {{ snapshot }};
        {% endif %}
    {% endif %}
{% endmacro %}
