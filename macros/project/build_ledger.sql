{# `audit.builds` has a row for each time a table was built, with its version. #}
{% macro builds_ledger() %}
    {{ return(project_relation('audit', 'builds')) }}
{% endmacro %}


{% macro create_builds_ledger() %}
    {% do refuse_foreign_table(builds_ledger()) %}
    create table if not exists {{ builds_ledger() }} (
        model string,
        schema_name string,
        table_name string,
        build_number int64,
        status string,
        version string,
        inputs string,
        built_at {{ column_type('timestamp') }},
        project_key string,
        format_version int64
    ) {{ porteira_label() }};
{% endmacro %}


{#
    A hash of the project's files, which Porteira's dbt plugin provides. While it stays the same, a
    command knows without compiling that the table's code does.
#}
{% macro project_key() %}
    {{ return(graph.get('project_key', '')) }}
{% endmacro %}


{% macro insert_build(node, status, version='', inputs='') %}
    insert into {{ builds_ledger() }}
    select
        '{{ node.name }}',
        '{{ node.schema.removeprefix(prefixed_schema("")) }}',
        '{{ node.alias }}',
        (
            select coalesce(max(build_number), 0) + 1 from {{ builds_ledger() }}
            where model = '{{ node.name }}'
        ),
        '{{ status }}',
        '{{ version }}',
        {{ text_literal(inputs) }},
        current_timestamp,
        '{{ project_key() }}',
        2
{% endmacro %}


{# Every table's post-hook. In `dbt build` it is `untested` until the run ends, which may be killed. #}
{% macro record_build() %}
    {% if execute %}
        {% set status = 'empty' if flags.EMPTY else 'untested' if flags.WHICH == 'build' else 'success' %}
        {% set ledger, next = ledger_so_far(), next_version(model) %}
        {% do ledger.versions.update({model.name: next.version}) %}
        {# A view is made anew in every build, which changes none of its rows. #}
        {% do ledger.built.append(model.name) if model.config.materialized != 'view' %}
        {{ insert_build(model, status, next.version, next.inputs) }}
    {% endif %}
{% endmacro %}


{# Runs at the end of a run. A table that failed to build, or failed a test, is not to be used. #}
{% macro record_failures(results) %}
    {% if execute and results and target.type != 'athena' %}
        {{ record_tables(results) }}
        {{ record_tests(results) }}
        {{ forget_removed_tests(results) }}
        {# Some views read it. #}
        {% do grant_access(builds_ledger()) %}
    {% endif %}
{% endmacro %}


{% macro record_tables(results) %}
    {% for node in table_nodes(results, 'error') %}
        {{ insert_build(node, 'failed') }};
    {% endfor %}
    {% set built = table_nodes(results, 'success') | map(attribute='name') | list %}
    {% if built %}
        {# This also covers the tables that were left alone, which get no new row. #}
        update {{ builds_ledger() }}
        set status = 'success', project_key = '{{ project_key() }}'
        where
            (status = 'untested' or (status = 'success' and project_key != '{{ project_key() }}'))
            and model || ' ' || cast(build_number as string) in (
                select model || ' ' || cast(max(build_number) as string)
                from {{ builds_ledger() }}
                where model in ({{ text_list(built) }})
                group by model
            );
    {% endif %}
{% endmacro %}


{% macro table_nodes(results, status) %}
    {{ return(
        results | selectattr('status', '==', status) | map(attribute='node')
        | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot']) | list
    ) }}
{% endmacro %}
