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
    {% set is_used = 'priority < ' ~ by_priority | length %}

    with changed_ids as ({{ 'select * from ' ~ ids if ids else changed_ids(first_seen_in) }}),

    -- Ranking the few labels spares comparing text for each permit.
    labels as (
        select age, gta_source, row_number() over (order by age, gta_source) as label_rank
        from (select distinct age, gta_source from ({{ stacked_sources(first_seen_in) }}))
        where gta_source is not null
    ),

    ranked_copies as (
        select id, priority, labels.label_rank, {{ fields_held(fills, is_used) }} as fields_held
        from ({{ copies }}) as own
        left join labels on own.age = labels.age and own.gta_source = labels.gta_source
        where {{ has_earlier_permits(first_seen_in) }}
    ),

    shared_permits as (
        select
            id,
            min(priority) as winner,
            min(label_rank) as first_label,
            bit_or(fields_held) != min_by(fields_held, priority) as has_gaps
        from {{ as_one_stream('ranked_copies') }}
        group by id
        having count(*) > 1
    ),

    copies_with_gaps as (
        select * from ({{ copies }})
        where id in (select id from shared_permits where has_gaps)
    ),

    fills as ({{ backfill_values('copies_with_gaps', fills, is_used) }})

    select
        {% for column in permit_columns() %}
            {% if column == 'gta_source' %}
                coalesce(labels.gta_source, own.gta_source, own.row_source)
            {% elif column in fills %}
                if(fills.{{ fills[column] }}_from is null, own.{{ column }}, fills.{{ column }})
            {% else %}
                own.{{ column }}
            {% endif %} as {{ column }},
        {% endfor %}
        coalesce(fills.backfilled, []) as backfilled
    from ({{ copies }}) as own
    left join shared_permits on own.id = shared_permits.id
    left join labels on shared_permits.first_label = labels.label_rank
    left join fills on own.id = fills.id
    where
        {{ is_used }}
        -- One condition that needs the last join. If DuckDB could apply a part of it earlier, it
        -- would expect few permits, and hold their whole rows in memory to join them.
        and case
            -- Without its own download, a vintage would be the older ones under a new name.
            when not exists (select 1 from {{ first_seen_in[-1] }}) then false
            else own.priority = coalesce(fills.winner, shared_permits.winner, own.priority)
        end
{% endmacro %}
