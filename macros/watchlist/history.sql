{# Each recorded state of each finding, with the time at which the next one replaced it. #}
{% macro finding_versions() %}
    select
        {% for name in snapshot_columns() %}
            {{ 'cast(noticed_at as timestamp)' if name == 'noticed_at' else name }} as {{ name }},
        {% endfor %}
        lead(cast(noticed_at as timestamp)) over (partition by finding_key order by look_number) as replaced_at
    from {{ source('watch_history', 'watch_findings') }}
    where kind != 'scope'
{% endmacro %}


{% macro snapshot_columns() %}
    {{ return(watch_columns('watch_findings') | reject('in', ['other_sources', 'scope_key', 'state_since']) | list) }}
{% endmacro %}


{#
    dbt sees only the latest state. This adds those that it missed: between two of its runs, or
    before the warehouse was made anew.
#}
{% macro restore_finding_versions() %}
    {% set replaced = '(' ~ finding_versions() ~ ') as versions where replaced_at is not null' %}
    {% set version = watch_key('finding_key', 'noticed_at') %}
    delete from {{ this }} where {{ version }} in (select {{ version }} from {{ replaced }});

    insert into {{ this }} ({{ snapshot_columns() | join(', ') }}, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to)
    select
        {{ snapshot_columns() | join(', ') }},
        {{ version }},
        noticed_at,
        noticed_at,
        replaced_at
    from {{ replaced }}
{% endmacro %}
