{# A table that is left alone while its version would be the same. `--full-refresh` overrides. #}
{% materialization reusable_table, default %}
    {% if is_unchanged() %}
        {{ return(leave_alone()) }}
    {% endif %}
    {{ return(materialize_table()) }}
{% endmaterialization %}


{# `dbt build` leaves a seed alone in the same way. `dbt seed` always loads it. #}
{% materialization seed, default %}
    {% if flags.WHICH == 'build' and is_unchanged() %}
        {% do store_result('agate_table', response='OK') %}
        {{ return(leave_alone()) }}
    {% endif %}
    {{ return(dbt.materialization_seed_default()) }}
{% endmaterialization %}


{# Whether the table's last build is what building it now would give. #}
{% macro is_unchanged() %}
    {{ return(
        load_cached_relation(this) is not none and not should_full_refresh()
        and ledger_so_far().reusable.get(model.name) == next_version(model).version
    ) }}
{% endmacro %}


{# Applies what is no part of a version: who may read the table, and its descriptions. #}
{% macro leave_alone() %}
    {% set table = this.incorporate(type='table') %}
    {% do refuse_foreign_table(table) %}
    {% do apply_grants(table, config.get('grants'), true) %}
    {% do grant_access() %}
    {% if config.get('persist_docs') %}
        {% call statement('begin_docs') %}select 1{% endcall %}
        {% do persist_docs(table, model) %}
        {% do adapter.commit() %}
    {% endif %}
    {% do store_raw_result('main', message='UNCHANGED', code='UNCHANGED', rows_affected=0) %}
    {{ return({'relations': [table]}) }}
{% endmacro %}
