{# What only BigQuery's tables have: an owner's label, readers, partitions and clusters. #}

{% macro porteira_label() -%}
    {{ by_dialect('', "options (labels = [('created_by', 'porteira')])") }}
{%- endmacro %}


{# BigQuery's description of a table; none if it is absent, or if dbt is only compiling. #}
{% macro own_table(relation) %}
    {% set builds = flags.WHICH in ('build', 'retry', 'run', 'seed', 'snapshot', 'test') %}
    {% if not (execute and builds and target.type == 'bigquery') %}
        {{ return(none) }}
    {% endif %}
    {% set table = adapter.get_bq_table(relation) %}
    {% if table is not none and table.labels.get('created_by') != 'porteira' %}
        {% do exceptions.raise_compiler_error(
            relation ~ ' exists, and Porteira did not create it (it lacks the label'
            ~ ' created_by:porteira). Move it, or set another PORTEIRA_BIGQUERY_PREFIX.'
        ) %}
    {% endif %}
    {{ return(table) }}
{% endmacro %}


{% macro refuse_foreign_table(relation) %}
    {%- do own_table(relation) -%}
{% endmacro %}


{# To the model's own table or view, unless a `table` is given. #}
{% macro grant_access(table=none) %}
    {% if execute and target.type == 'bigquery' and var('bigquery_grants', none) %}
        {% set kind = 'view' if not table and model.config.materialized == 'view' else 'table' %}
        {% do apply_grants((table or this).incorporate(type=kind), var('bigquery_grants'), true) %}
    {% endif %}
{% endmacro %}


{# Call it in a big model. `year` is a column to partition by; DuckDB needs neither. #}
{% macro stored_by(cluster, year=none) %}
    {%- if target.type == 'bigquery' -%}
        {%- set years = {'start': 1990, 'end': 2100, 'interval': 1} -%}
        {{- config(
            cluster_by=cluster,
            partition_by=year and {'field': year, 'data_type': 'int64', 'range': years}
        ) -}}
    {%- endif -%}
{% endmacro %}


{# Ends a model whose rows are looked up by `column`, so that a look-up reads few of them. #}
{% macro looked_up_by(column) -%}
    {{ stored_by([column]) }}{{ by_dialect('order by ' ~ column, '') }}
{%- endmacro %}
