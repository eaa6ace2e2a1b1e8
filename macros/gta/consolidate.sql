{#
    Each permit once, whole, from the first of `by_priority` that has it.
      first_seen_in  every source up to the vintage's own download, oldest first
      backfill       fill gaps from the sources that lost, and keep a cancellation that any has
      ids            the stored result of `changed_ids`

    The choices are made on narrow columns and joined back. A window over the sources' union would
    sort every wide row, and spill many gigabytes.
#}
{% macro consolidate_gtas(by_priority, first_seen_in, backfill, ids=none) %}
    {{ stored_by(year='transport_year', cluster=['destination_tax_number', 'origin_tax_number']) }}
    {% set copies = under_vintage_ids(stacked_sources(first_seen_in, by_priority), 'changed_ids') %}
    {% set fills = backfilled_columns() if backfill else {} %}
    {% set fields = fills.values() | unique | list %}
    {% set is_used = 'priority < ' ~ by_priority | length %}

    with changed_ids as ({{ 'select * from ' ~ ids if ids else changed_ids(first_seen_in) }}),

    shared_permits as (
        -- A field's donor is the priority of the first source that has it, unless that is the winner.
        select
            id,
            {% for field in fields %}
                nullif(min(if({{ can_give(field, is_used) }}, priority, null)), min(priority))
                    as {{ field }}_donor,
            {% endfor %}
            min(priority) as winner,
            min_by(gta_source, if(gta_source is null, null, age)) as first_gta_source
        from ({{ copies }})
        where {{ has_earlier_permits(first_seen_in) }}
        group by id
        having count(*) > 1
    ),

    fills as ({{ backfill_values(copies, 'shared_permits', fills) }})

    select
        {% for column in permit_columns() %}
            {% if column == 'gta_source' %}
                coalesce(shared_permits.first_gta_source, own.gta_source, own.row_source)
            {% elif column in fills %}
                if(fills.{{ fills[column] }}_from is null, own.{{ column }}, fills.{{ column }})
            {% else %}
                own.{{ column }}
            {% endif %} as {{ column }},
        {% endfor %}
        coalesce(fills.backfilled, []) as backfilled
    from ({{ copies }}) as own
    left join shared_permits on own.id = shared_permits.id
    left join fills on own.id = fills.id
    where
        {{ is_used }}
        and own.priority = coalesce(shared_permits.winner, own.priority)
        -- Without its own download, a vintage would be the older ones under a new name.
        and exists (select 1 from {{ first_seen_in[-1] }})
{% endmacro %}
