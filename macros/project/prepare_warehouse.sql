{# Makes the ledgers, and an empty placeholder for each raw table that was never landed. #}
{% macro prepare_warehouse() %}
    {% if execute and target.type != 'athena' %}
        create schema if not exists {{ builds_ledger().without_identifier() }};
        create schema if not exists {{ project_relation('raw', 'landings').without_identifier() }};

        {{ create_builds_ledger() }}
        {{ create_tests_ledger() }}

        {% set landings = graph.sources['source.porteira.landed.landings'] %}
        {{ by_dialect('', landings_table(landings.columns)) }}

        {% set made = [] %}
        {% set adopted = users_raw_tables() %}
        {% for source in raw_tables_in_play() %}
            {% if source.identifier in adopted %}
                {{ adopt_raw_table(source, adopted[source.identifier]) }}
            {% elif source.identifier != 'landings' %}
                {{ placeholder_table(project_relation('raw', source.identifier), raw_columns(source), made) }}
            {% endif %}
        {% endfor %}
        {{ by_dialect('', forget_landings(made)) }}
    {% endif %}
{% endmacro %}


{#
    The raw tables that this run may read. Only tables read those of records, so they can wait until
    their own source is built, and cost the other sources nothing.
#}
{% macro raw_tables_in_play() %}
    {% set read, tables = [], [] %}
    {% for unique_id in selected_resources if unique_id in graph.nodes %}
        {% do read.extend(stored_inputs(graph.nodes[unique_id])) %}
    {% endfor %}
    {% for source in graph.sources.values() if source.schema == target.schema %}
        {% if flags.WHICH not in ('build', 'run')
            or 'records' not in source.source_meta.get('porteira', {})
            or 'raw.' ~ source.identifier in read %}
            {% do tables.append(source) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# On DuckDB it is a view of the manifests. #}
{% macro landings_table(columns) %}
    {% set landings = project_relation('raw', 'landings') %}
    {% do refuse_foreign_table(landings) %}
    create table if not exists {{ landings }} (
        {%- for column in columns.values() %}
            {{ column.name }} {{ column.data_type or 'string' }}{{ ',' if not loop.last }}
        {%- endfor %}
    ) {{ porteira_label() }};

    select error('The sending of ' || dataset || ' was cut short. Run its landing again.')
    from {{ landings }}
    where fingerprint = 'incomplete';
{% endmacro %}


{# BigQuery keeps a placeholder between runs, so it is replaced when its source's columns change. #}
{% macro placeholder_table(relation, columns, made) %}
    {% set existing = own_table(relation) %}
    {% set is_outdated = existing and existing.table_type == 'VIEW'
        and existing.schema | map(attribute='name') | list != columns | list %}
    {% if is_outdated or not existing %}
        {% do made.append(relation.identifier) %}
        create {{ 'or replace view' if is_outdated else 'view if not exists' }} {{ relation }}
        {{ porteira_label() }} as
        select
            {%- for column in columns.values() %}
                cast(null as {{ column_type(column.data_type or 'string') }})
                    as {{ adapter.quote(column.name) }}{{ ',' if not loop.last }}
            {%- endfor %}
        limit 0;
    {% endif %}
{% endmacro %}


{# A table that was deleted, or taken out of `gta_raw_tables`, must not go on counting as landed. #}
{% macro forget_landings(table_names) %}
    {% if table_names %}
        delete from {{ project_relation('raw', 'landings') }}
        where row_count > 0 and table_name in ('{{ table_names | join("', '") }}');
    {% endif %}
{% endmacro %}
