{#
    A vintage's quality table. `used` are the sources that it takes rows from, and `unused` the
    earlier downloads that only tell it where a permit first appeared. `ids` is the stored result of
    `changed_ids`.
#}
{% macro vintage_quality(vintage, used, unused=[], ids=none) %}
    {% set permits = ref('gtas_consolidated_' ~ vintage) %}
    {% set sources = used + unused %}
    {% set used_bits = 2 ** (used | length) - 1 %}
    {% set oldest_first = [] %}
    {% for name in ['historical'] + var('gta_vintages') if name in sources %}
        {% do oldest_first.append(ref('clean_gtas_' ~ name)) %}
    {% endfor %}

    with changed_ids as ({{ 'select * from ' ~ ids if ids else changed_ids(oldest_first) }}),

    sightings as (
        select
            id,
            case row_source
                {% for name in sources %} when '{{ name }}' then {{ 2 ** loop.index0 }} {% endfor %}
            end as source_bit
        from ({{ under_vintage_ids(stacked_sources(oldest_first), 'changed_ids') }})
    ),

    -- One pass over the ids answers every question about which sources hold them.
    holders as (
        select source_bits, count(*) as ids
        from (select bit_or(source_bit) as source_bits from sightings group by id)
        group by source_bits
    ),

    sources as (
        {% for name in sources %}
            select '{{ name }}' as name, {{ 2 ** loop.index0 }} as source_bit
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ),

    filled as (
        select
            {% for column in permit_columns() %}
                {% if column == 'animals' %}
                    countif(array_length(animals) > 0)
                {% elif column in backfilled_columns() and 'status' not in column %}
                    countif({{ column }} != '')
                {% else %}
                    count({{ column }})
                {% endif %} as {{ column }},
            {% endfor %}
            count(*) as total
        from {{ permits }}
    ),

    about_rows as (
        select
            'rows' as section,
            row_source as subject,
            if(row_source in ('historical', '{{ vintage }}'), 'main', 'fallback') as detail,
            count(*) as amount
        from {{ permits }}
        group by row_source

        union all

        select 'movement_kind', movement_kind, '', count(*) from {{ permits }} group by movement_kind

        union all

        select 'status', info_status, '', count(*) from {{ permits }} group by info_status

        {% for end in permit_ends() %}
            union all

            select 'geocodes', '{{ end }}', coalesce({{ end }}_geocode_method, 'none'), count(*)
            from {{ permits }}
            group by {{ end }}_geocode_method
        {% endfor %}

        union all

        select 'backfill', {{ regexp_group('note', '^(.*):') }}, {{ regexp_group('note', ':(.*)') }}, notes
        from (
            select note, count(*) as notes
            from {{ permits }}
            cross join unnest(backfilled) as note
            group by note
        )

        union all

        select 'fill_rate', figure.name, '', coalesce(figure.amount, 0)
        from filled
        cross join unnest([
            {% for column in permit_columns() %}
                {{ make_struct({'name': "'" ~ column ~ "'", 'amount': 'cast(' ~ column ~ ' as int64)'}) }}
                {{- ',' if not loop.last }}
            {% endfor %}
        ]) as figure
    ),

    about_sources as (
        {% for name in sources %}
            select section, subject, detail, amount from {{ ref('source_quality_' ~ name) }}
            union all
        {% endfor %}

        select
            'overlap',
            one.name,
            other.name,
            sum(if((source_bits & one.source_bit) > 0 and (source_bits & other.source_bit) > 0, ids, 0))
        from sources as one
        cross join sources as other
        cross join holders
        where one.source_bit < other.source_bit
        group by one.name, other.name

        union all

        select
            'only_in_unused_download',
            name,
            '',
            sum(if((source_bits & source_bit) > 0 and (source_bits & {{ used_bits }}) = 0, ids, 0))
        from sources
        cross join holders
        where source_bit > {{ used_bits }}
        group by name

        union all

        select 'totals', '{{ vintage }}', 'ids in the sources', coalesce(sum(ids), 0)
        from holders
        where (source_bits & {{ used_bits }}) > 0

        union all

        select 'totals', '{{ vintage }}', 'rows', total from filled
    )

    select
        section,
        subject,
        detail,
        cast(amount as int64) as amount,
        amount / nullif((select total from filled), 0) as share
    from about_rows

    union all

    select section, subject, detail, cast(amount as int64), null from about_sources
{% endmacro %}
