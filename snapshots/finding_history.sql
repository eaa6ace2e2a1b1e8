{% snapshot finding_history %}
    {{ config(
        unique_key='finding_key',
        strategy='timestamp',
        updated_at='noticed_at',
        post_hook='{{ restore_finding_versions() }}'
    ) }}

    select {{ snapshot_columns() | join(', ') }}
    from ({{ finding_versions() }}) as versions
    where replaced_at is null
{% endsnapshot %}
