{#
    `audit.tests` has the last result of each data test: one row with its version if it passed, and
    a row for each table that it guards if it failed. Only the test itself clears a failure.
#}
{% macro tests_ledger() %}
    {{ return(project_relation('audit', 'tests')) }}
{% endmacro %}


{% macro create_tests_ledger() %}
    {% do refuse_foreign_table(tests_ledger()) %}
    create table if not exists {{ tests_ledger() }} (
        test string,
        status string,
        version string,
        model string,
        tested_at {{ column_type('timestamp') }},
        format_version int64
    ) {{ porteira_label() }};
{% endmacro %}


{% macro record_tests(results) %}
    {% set ran, passed, failures = [], {}, [] %}
    {% for result in results
        if result.node.resource_type == 'test' and result.status != 'skipped' %}
        {% set test = result.node.unique_id %}
        {% if result.status != 'pass' %}
            {% do ran.append(test) %}
            {% for name in guarded_tables(graph.nodes[test]) if result.status != 'warn' %}
                {% do failures.append((test, name)) %}
            {% endfor %}
        {% elif test in ledger_so_far().tested %}
            {% do ran.append(test) %}
            {% do passed.update({test: ledger_so_far().tested[test]}) %}
        {% endif %}
    {% endfor %}

    {# With --empty a test sees no rows, so it proves nothing. #}
    {% if ran and not flags.EMPTY %}
        {{ store_test_results(ran, passed, failures) }}
    {% endif %}
{% endmacro %}


{# `passed` has the version of each test that passed. #}
{% macro store_test_results(ran, passed, failures) %}
    {# The new rows come first, so that no failure is lost to a kill in between. #}
    {% set now = "cast('" ~ modules.datetime.datetime.now(modules.pytz.utc) ~ "' as "
        ~ column_type('timestamp') ~ ')' %}
    {% if failures %}
        insert into {{ tests_ledger() }} values
        {%- for test, name in failures %}
            ({{ text_literal(test) }}, 'failed', null, '{{ name }}', {{ now }}, 1)
            {{- ',' if not loop.last }}
        {%- endfor %};
    {% endif %}
    {% if passed %}
        insert into {{ tests_ledger() }} values
        {%- for test, version in passed.items() %}
            ({{ text_literal(test) }}, 'passed', '{{ version }}', null, {{ now }}, 1)
            {{- ',' if not loop.last }}
        {%- endfor %};
    {% endif %}
    delete from {{ tests_ledger() }} where test in ({{ text_list(ran) }}) and tested_at != {{ now }};
{% endmacro %}


{# The tables that a test speaks for. One on a source or an ephemeral model guards their readers. #}
{% macro guarded_tables(test) %}
    {% set names = [] %}
    {% set tested = [test.attached_node] if test.get('attached_node') else test.depends_on.nodes %}
    {% for unique_id in tested %}
        {% set node = graph.nodes.get(unique_id) %}
        {% if node and node.config.materialized != 'ephemeral' %}
            {% do names.append(node.name) %}
        {% else %}
            {% for reader in graph.nodes.values()
                if reader.resource_type in ('model', 'snapshot')
                and unique_id in reader.depends_on.nodes %}
                {% do names.extend(guarded_tables({'attached_node': reader.unique_id})) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(names | unique | list) }}
{% endmacro %}


{# A test that the project no longer has can never pass, so the table's next build clears it. #}
{% macro forget_removed_tests(results) %}
    {% set built = table_nodes(results, 'success') | map(attribute='name') | list %}
    {% if built %}
        {% set of_built = 'from ' ~ tests_ledger() ~ ' where model in (' ~ text_list(built) ~ ')' %}
        {% set failed = run_query('select test ' ~ of_built).columns[0].values() %}
        {% for test in failed if test not in graph.nodes %}
            delete {{ of_built }} and test = {{ text_literal(test) }};
        {% endfor %}
    {% endif %}
{% endmacro %}


{# `dbt build` does not repeat a test that has passed on the same rows. `dbt test` does. #}
{% materialization test, default %}
    {% if target.type != 'athena' %}
        {% set version = next_version(model).version %}
        {% if flags.WHICH == 'build' and has_passed(version) %}
            {% do store_raw_result('main', 'UNCHANGED', 'UNCHANGED', 0, no_failures()) %}
            {{ return({'relations': []}) }}
        {% endif %}
        {% do ledger_so_far().tested.update({model.unique_id: version}) %}
    {% endif %}
    {{ return(dbt.materialization_test_default()) }}
{% endmaterialization %}


{# An input without a version, such as a user's own source, may have changed unseen. #}
{% macro has_passed(version) %}
    {% set ledger, inputs = ledger_so_far(), stored_inputs(model) %}
    {{ return(
        ledger.passes.get(model.unique_id) == version
        and inputs | length > 0
        and not (flags.FULL_REFRESH or should_store_failures())
        and not inputs | reject('in', ledger.versions) | list
        and not inputs | select('in', ledger.built) | list
    ) }}
{% endmacro %}


{# The result of a test that passes. #}
{% macro no_failures() %}
    {% set ledger = ledger_so_far() %}
    {% if 'no_failures' not in ledger %}
        {% set query = 'select 0 as failures, false as should_warn, false as should_error' %}
        {% do ledger.update({'no_failures': run_query(query)}) %}
    {% endif %}
    {{ return(ledger.no_failures) }}
{% endmacro %}
