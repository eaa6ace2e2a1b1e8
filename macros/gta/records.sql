{# The one place where a vintage's raw table is read. #}
{% macro raw_permits(raw) %}
    select record_key, record, content_hash, source_path, source_modified_at from {{ raw }}
{% endmacro %}


{#
    Each distinct record once, from its newest file, with its keys read into the struct `field`.
    A permit is in its origin's file and in its destination's, so this halves the parsing.

    `without` is a table of the records to leave out. A filter on the result would do the same, but
    DuckDB would then expect few records, and hold their whole text in memory to join them.
#}
{% macro distinct_records(raw, keys, without=none) %}
    with ranked_files as (
        -- Ranking the few files spares sorting the many records.
        select
            source_path,
            source_modified_at,
            row_number() over (order by source_modified_at desc, source_path) as file_rank
        from (select distinct source_path, source_modified_at from ({{ raw_permits(raw) }}))
    ),

    newest_copies as (
        select min_by(record_key, file_rank) as record_key, count(*) as copies
        from ({{ raw_permits(raw) }})
        inner join ranked_files using (source_path, source_modified_at)
        group by content_hash
    ),

    sampled_hashes as (
        select content_hash from ({{ raw_permits(raw) }})
        order by content_hash
        limit 2000
    )

    select
        raw.record_key,
        raw.record,
        raw.source_path as source_file,
        raw.source_modified_at,
        newest_copies.copies,
        raw.content_hash <= (select max(content_hash) from sampled_hashes) as is_sampled,
        {{ json_fields('raw.record', keys) }} as field
    from ({{ raw_permits(raw) }}) as raw
    inner join (
        select * from newest_copies
        {% if without %}where record_key not in (select record_key from {{ without }}){% endif %}
    ) as newest_copies on raw.record_key = newest_copies.record_key
{% endmacro %}


{# What every parsed table holds, as text, whichever layout it came from. #}
{% macro parsed_fields() %}
    {% set fields = [
        'date_text', 'year_text', 'raw_status', 'species', 'species_purpose', 'animals_text',
        'total_text', 'slaughter_text', 'gta_source',
    ] %}
    {% for end in permit_ends() %}
        {% for name in [
            'tax_number', 'farmer', 'name', 'city', 'state', 'stated', 'code', 'type', 'car_code',
        ] %}
            {% do fields.append(end ~ '_' ~ name) %}
        {% endfor %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{% macro permit_ends() %}
    {{ return(['origin', 'destination']) }}
{% endmacro %}


{#
    Gives each record its id, or the reason why it has none. `records` is a query with the columns
    of `permit_records`, `id_state`, `id_series`, `id_number` and the parsed fields.
#}
{% macro identify_records(records) %}
    {{ tag_for_vintages() }}
    {% set whole_ids = ['[-_/ ]*[0-9]+[-_/ ]*[A-Z]{0,2}', '[-_/ ]*[A-Z]{1,2}[-_/ ]*[0-9]+'] %}
    with records as ({{ records }}),

    state_names as (select state, {{ name_key('name') }} as spelling from {{ ref('states') }}),

    spelt_out as (
        -- `PA664258O` and `PA-O-664258` have the state and the series inside the number.
        select
            *,
            case
                when id_number < 'A' then null
                when
                    {{ regexp_contains('upper(id_number)', '^[A-Z]{2}(?:' ~ whole_ids | join('|') ~ ')$') }}
                    and coalesce(upper(substr(id_number, 1, 2)) = id_state or length(id_state) > 2, true)
                    then upper(id_number)
            end as whole_id
        from records
    ),

    id_parts as (
        select
            spelt_out.*,
            coalesce(
                {{ regexp_group('whole_id', '^..[^A-Z]*([A-Z]+)') }}, id_series, ''
            ) as series,
            case
                when {{ regexp_contains('id_state', '^[A-Z]{2}$') }} then id_state
                else coalesce(state_names.state, numbering_states.state)
            end as issuing_state,
            -- Letters stay: 123A and 123B are two permits.
            coalesce(
                cast({{ parse_count('id_number') }} as string),
                {{ regexp_group('whole_id', '0*([0-9]+)') }},
                upper({{ regexp_group('id_number', '^0*(.*[0-9].*)$') }})
            ) as permit_number
        from spelt_out
        left join state_names
            on if(length(id_state) > 2, {{ name_key('id_state') }}, null) = state_names.spelling
        left join state_names as numbering_states on substr(whole_id, 1, 2) = numbering_states.state
    ),

    judged as (
        select
            *,
            case
                when issuing_state is null then 'no state'
                when permit_number is null then 'no digits in the number'
            end as reject_reason
        from id_parts
    )

    select
        record_key,
        -- `~` is kept for telling apart the permits that share a number.
        replace(issuing_state || '-' || series || '-' || permit_number, '~', '-') as id,
        reject_reason,
        copies,
        source_file,
        source_modified_at,
        if(reject_reason is not null, record, null) as rejected_record,
        unread_keys,
        {{ parsed_fields() | join(', ') }}
    from judged
{% endmacro %}


{% macro rejected_gtas(parsed) %}
    {{ tag_for_vintages() }}
    select reject_reason as reason, source_file, copies, rejected_record as record
    from {{ parsed }}
    where reject_reason is not null
{% endmacro %}
