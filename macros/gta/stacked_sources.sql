{#
    The rows of the clean tables `first_seen_in`, each with its source's `age` (0 is the oldest) and
    `priority` (0 is the first of `by_priority`; those not in it come last).

    Use it as a subquery each time. DuckDB stores a CTE that is read twice, and this one is huge.
#}
{% macro stacked_sources(first_seen_in, by_priority=[]) %}
    {% set ranked = (by_priority + first_seen_in) | map('string') | list %}
    {% for source in first_seen_in %}
        select *, {{ loop.index0 }} as age, {{ ranked.index(source | string) }} as priority
        from {{ source }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# The query `rows` with the ids that the vintage gives them. `ids` is the result of `changed_ids`. #}
{% macro under_vintage_ids(rows, ids) %}
    select
        coalesce(changed.id, own.id) as id,
        own.id as source_id,
        own.age,
        own.priority,
        own.{{ permit_columns() | reject('eq', 'id') | join(', own.') }}
    from ({{ rows }}) as own
    left join {{ ids }} as changed on own.id = changed.source_id and own.row_source = changed.row_source
{% endmacro %}


{# False when only the newest source has permits, which spares the search for shared ids. #}
{% macro has_earlier_permits(first_seen_in) -%}
    exists (select 1 from ({{ stacked_sources(first_seen_in[:-1]) }}))
{%- endmacro %}
