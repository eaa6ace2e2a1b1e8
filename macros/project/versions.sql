{#
    A table's version is a hash of its code and of its inputs' versions, down to the landed files.
    It says both what need not be built again and what is stale.
#}

{# A hash of all that decides a node's rows, given its inputs. The node must be compiled. #}
{% macro code_hash(node) %}
    {% set no_effect = [
        'access', 'description', 'docs', 'enabled', 'grants', 'group', 'meta', 'persist_docs', 'tags'
    ] %}
    {% set settings = {} %}
    {% for name, value in node.config.items()
        if name not in no_effect and value not in (none, [], {}) %}
        {% do settings.update({name: value}) %}
    {% endfor %}

    {% set contract = [node.get('constraints')] %}
    {# From `graph`, because a running model sees its types under other names. #}
    {% set columns = graph.nodes.get(node.unique_id, node).columns.values() %}
    {% for column in columns if node.get('contract', {}).get('enforced') %}
        {% do contract.append([column.name, column.get('data_type'), column.constraints]) %}
    {% endfor %}

    {% if node.resource_type == 'seed' %}
        {# dbt hashes only the path of a large seed, unless Porteira's plugin is there. #}
        {% set code = invocation_id if node.checksum.name == 'path' else node.checksum.checksum %}
    {% else %}
        {% set opening, closing = unbuilt_marks() %}
        {% set code = node.get('compiled_code', '').replace(opening, '').replace(closing, '') %}
        {% set code = sql_tokens(code) if node.get('language') == 'sql' else code %}
    {% endif %}
    {% set definition = [code, node.get('relation_name'), settings, contract, stored_inputs(node)] %}
    {{ return(local_md5(tojson(definition, sort_keys=true))) }}
{% endmacro %}


{# SQL without its comments and layout. #}
{% macro sql_tokens(sql) %}
    {% set tokens = modules.re.findall(
        '(?s)(?:' ~ comment_pattern() ~ ')|(' ~ quoted_text_pattern() ~ '|\\w+|\\S)', sql
    ) %}
    {{ return(tokens | select | join(' ')) }}
{% endmacro %}


{# Prints each model's code hash, for the command that has compiled them to compare with the ledger. #}
{% macro print_code_hashes() %}
    {% set hashes = {} %}
    {% for node in graph.compiled_nodes if node.resource_type in ('model', 'seed', 'snapshot') %}
        {% do hashes.update({node.name: code_hash(node)}) %}
    {% endfor %}
    {% do print(tojson(hashes)) %}
{% endmacro %}


{# The stored tables that a node reads, looking through ephemeral models. #}
{% macro stored_inputs(node) %}
    {% set names = [] %}
    {% for unique_id in node.depends_on.get('nodes', []) %}
        {% if unique_id in graph.sources %}
            {% do names.append('raw.' ~ graph.sources[unique_id].identifier) %}
        {% elif graph.nodes[unique_id].config.materialized == 'ephemeral' %}
            {% do names.extend(stored_inputs(graph.nodes[unique_id])) %}
        {% else %}
            {% do names.append(graph.nodes[unique_id].name) %}
        {% endif %}
    {% endfor %}
    {{ return(names | unique | sort) }}
{% endmacro %}


{# The version that a node has if it runs now, and its inputs as `name=version,…`. #}
{% macro next_version(node) %}
    {% set versions, inputs = ledger_so_far().versions, [] %}
    {% for name in stored_inputs(node) | sort(case_sensitive=true) %}
        {% do inputs.append(name ~ '=' ~ versions.get(name, '')) %}
    {% endfor %}
    {% set inputs = inputs | join(',') %}
    {{ return({'version': local_md5(code_hash(node) ~ inputs), 'inputs': inputs}) }}
{% endmacro %}


{#
    The ledgers, read once in a run and kept in `graph`, because a query for each node is slow.
    `versions` has every table's, `reusable` those of sound builds and `passes` those of the tests
    that passed. The run adds what it has `built` and `tested`.
#}
{% macro ledger_so_far() %}
    {% set key = 'ledger of ' ~ invocation_id %}
    {% if key not in graph %}
        {% set ledger = {'versions': {}, 'reusable': {}, 'passes': {}, 'built': [], 'tested': {}} %}
        {% for name, status, version in run_query(known_versions()).rows %}
            {% do ledger['passes' if status == 'passed' else 'versions'].update({name: version}) %}
            {% do ledger.reusable.update({name: version}) if status in ('success', 'untested') %}
        {% endfor %}
        {% do graph.setdefault(key, ledger) %}
    {% endif %}
    {{ return(graph[key]) }}
{% endmacro %}


{% macro known_versions() %}
    select model as name, status, version from {{ builds_ledger() }}
    qualify row_number() over (partition by model order by build_number desc) = 1
    union all
    select 'raw.' || table_name, 'landed', coalesce(fingerprint, '')
    from {{ project_relation('raw', 'landings') }}
    union all
    select test, 'passed', min(version) from {{ tests_ledger() }}
    group by test
    {#- A kill can leave an earlier result beside the last one. #}
    having count(*) = 1 and min(status) = 'passed'
{% endmacro %}


{% macro text_list(texts) -%}
    {% for text in texts %}{{ text_literal(text) }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
