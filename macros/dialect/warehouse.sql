{# Only the macros in this folder know which warehouse runs. #}
{% macro by_dialect(duckdb, bigquery) %}
    {{- return(bigquery if target.type == 'bigquery' else duckdb) -}}
{% endmacro %}


{# Holds for every row whose `key` another row has too. Counting hashes is quicker than text. #}
{% macro may_be_repeated(table, key) -%}
    {% if target.type == 'duckdb' -%}
        hash({{ key }}) in (select hash({{ key }}) from {{ table }} group by 1 having count(*) > 1)
    {%- else -%}
        true
    {%- endif %}
{%- endmacro %}


{# Ends a query whose order only saves time. BigQuery would sort on a single worker. #}
{% macro preferably_ordered_by(key) -%}
    {{ by_dialect('order by ' ~ key, '') }}
{%- endmacro %}


{% macro materialize_table() %}
    {% if target.type == 'bigquery' %}
        {{ return(dbt.materialization_table_bigquery()) }}
    {% elif load_cached_relation(this) is none and model.language == 'sql' %}
        {{ return(materialize_new_table()) }}
    {% endif %}
    {{ return(dbt.materialization_table_duckdb()) }}
{% endmacro %}


{# With no table to replace, one transaction does, without dbt's renames and drops. #}
{% macro materialize_new_table() %}
    {% set table = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') %}{{ create_table_as(false, table, compiled_code) }}{% endcall %}
    {% do create_indexes(table) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do apply_grants(table, config.get('grants'), false) %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmacro %}
