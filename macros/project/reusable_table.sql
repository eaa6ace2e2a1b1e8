{# A table that is left alone while its version would be the same. `--full-refresh` overrides. #}
{% materialization reusable_table, default %}
    {% if load_cached_relation(this) is not none and not should_full_refresh()
        and run_query(unchanged_build()).rows | length > 0 %}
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
    {% endif %}
    {{ return(materialize_table()) }}
{% endmaterialization %}


{# One row if the model's last build is what building it now would give. #}
{% macro unchanged_build() %}
    select last_build.model
    from ({{ last_builds() }}) as last_build
    inner join ({{ next_versions([model]) }}) as next_build
        on last_build.version = next_build.version
    where last_build.status in ('success', 'untested') and last_build.model = '{{ model.name }}'
{% endmacro %}
