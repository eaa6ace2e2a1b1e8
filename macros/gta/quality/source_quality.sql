{#
    What became of one source's records, and what in them was not understood. `losing` and `suspect`
    are the stored results of `losing_copies` and `suspect_values`.
#}
{% macro source_quality(raw, parsed, strata, clean, row_source, losing=none, suspect=none) %}
    {{ tag_for_vintages() }}
    with landing as (
        select {{ json_fields('notes', ['corrupt_files']) }} as note
        from {{ source('landed', 'landings') }}
        where table_name = 'gtas_{{ row_source }}'
    ),

    losing as (
        {% if losing %}
            select * from {{ losing }}
        {% else %}
            {% set places = ref('gta_places_' ~ row_source) %}
            {{ losing_copies('(' ~ permit_copies(parsed, places, strata, row_source) ~ ')', clean) }}
        {% endif %}
    ),

    suspect as ({{ 'select * from ' ~ suspect if suspect else suspect_values(parsed, strata, clean) }}),

    purposes as (select species_purpose, count(*) as permits from {{ parsed }} group by species_purpose),

    totals as (
        select
            (select count(*) from ({{ raw_permits(raw) }})) as records,
            (select count(*) from {{ clean }}) as permits,
            (select count(distinct id) from losing) as disagreements,
            (select max(cast(note.corrupt_files as int64)) from landing) as corrupt_files,
            sum(if(reject_reason is null, copies, 0)) as accepted,
            sum(if(reject_reason is null, 0, copies)) as rejects
        from {{ parsed }}
    ),

    unmatched_ends as (
        {% for end in permit_ends() %}
            select {{ end }}_city || ' / ' || coalesce({{ end }}_state, '?') as place
            from {{ clean }}
            where {{ end }}_geocode is null and {{ end }}_city is not null
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ),

    findings as (
        select 'rejects' as section, reject_reason as detail, sum(copies) as amount
        from {{ parsed }}
        where reject_reason is not null
        group by reject_reason

        union all

        select 'unmatched_places', place, count(*) from unmatched_ends group by place

        union all

        select 'unmapped_labels', strata.description, count(*)
        from {{ parsed }} as parsed
        inner join {{ strata }} as strata on parsed.animals_text = strata.animals_text
        where not strata.is_known and strata.description is not null
        group by strata.description

        union all

        select 'unmapped_statuses', raw_status, count(*)
        from {{ clean }}
        where info_status = 'UNKNOWN' and raw_status not in ('', 'UNKNOWN')
        group by raw_status

        union all

        select 'unmapped_purposes', species_purpose, permits
        from purposes
        where
            trim(species_purpose) != ''
            and species_purpose not in (select species_purpose from ({{ known_purposes('purposes') }}))

        union all

        select 'shared_numbers', coalesce(species, ''), count(*)
        from {{ clean }}
        where id like '%~%'
        group by coalesce(species, '')

        union all

        select 'disagreements', column_name, count(distinct id)
        from losing
        cross join unnest(differs_in) as column_name
        group by column_name

        union all

        select 'suspect_values', column_name || ': ' || reason, count(distinct permit_number)
        from suspect
        group by column_name, reason

        union all

        select 'unread_keys', unread_key, count(*)
        from (select unread_keys from {{ parsed }} where array_length(unread_keys) > 0)
        cross join unnest(unread_keys) as unread_key
        group by unread_key
    )

    select
        'sources' as section,
        '{{ row_source }}' as subject,
        figure.detail,
        cast(coalesce(figure.amount, 0) as int64) as amount
    from totals
    cross join unnest([
        {% for detail, amount in {
            'records': 'records',
            'permits': 'permits',
            'duplicates': 'accepted - permits',
            'rejects': 'rejects',
            'permits whose copies disagree': 'disagreements',
            'corrupt files left out': 'corrupt_files',
            'never landed': 'if(records = 0, 1, 0)',
        }.items() %}
            {{ make_struct({'detail': "'" ~ detail ~ "'", 'amount': 'cast(' ~ amount ~ ' as int64)'}) }}
            {{- ',' if not loop.last }}
        {% endfor %}
    ]) as figure

    union all

    select section, '{{ row_source }}', detail, cast(amount as int64)
    from findings
    qualify row_number() over (partition by section order by amount desc, detail) <= 100
{% endmacro %}
