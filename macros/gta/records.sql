{# The one place where a vintage's raw table is read. #}
{% macro raw_permits(raw) %}
    select record_key, record, content_hash, source_path, source_modified_at from {{ raw }}
{% endmacro %}


{#
    Each distinct record once, from its newest file, with its keys read into the struct `field`.
    A permit is in its origin's file and in its destination's, so this halves the parsing.
#}
{% macro distinct_records(raw, keys) %}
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
    inner join newest_copies on raw.record_key = newest_copies.record_key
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
    of `distinct_records`, `id_state`, `id_series`, `id_number` and the parsed fields.
#}
{% macro identify_records(records, keys) %}
    {{ tag_for_vintages() }}
    with records as ({{ records }}),

    state_names as (select state, {{ name_key('name') }} as spelling from {{ ref('states') }}),

    id_parts as (
        select
            records.*,
            if(
                {{ regexp_contains('id_state', '^[A-Z]{2}$') }}, id_state, state_names.state
            ) as issuing_state,
            -- Letters stay: 123A and 123B are two permits.
            coalesce(
                cast({{ parse_count('id_number') }} as string),
                upper({{ regexp_group('id_number', '^0*(.*[0-9].*)$') }})
            ) as permit_number
        from records
        left join state_names
            on if(length(id_state) > 2, {{ name_key('id_state') }}, null) = state_names.spelling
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
        issuing_state || '-' || coalesce(id_series, '') || '-' || permit_number as id,
        reject_reason,
        copies,
        source_file,
        source_modified_at,
        if(reject_reason is not null, record, null) as rejected_record,
        if(
            is_sampled,
            {{ array_except(json_object_keys('record'), keys) }},
            null
        ) as unread_keys,
        {{ parsed_fields() | join(', ') }}
    from judged
{% endmacro %}


{#
    The records whose id another record has too, with their `precedence`: the newest file's is first.
    `content` leaves out the keys that are not read and the way the JSON was spaced.
#}
{% macro rival_copies(parsed) %}
    with shared_ids as (
        select id from {{ parsed }}
        where id is not null
        group by id
        having count(*) > 1
    ),

    rivals as (
        select
            id,
            record_key,
            source_file,
            source_modified_at,
            {% set values = [] %}
            {% for name in parsed_fields() %}
                {% do values.append("coalesce(" ~ name ~ ", '~')") %}
            {% endfor %}
            {{ md5_hex('concat(' ~ values | join(", '|', ") ~ ')') }} as content
        from {{ parsed }}
        where id in (select id from shared_ids)
    )

    select
        id,
        record_key,
        content,
        row_number() over (
            partition by id order by source_modified_at desc, content, source_file
        ) as precedence
    from rivals
{% endmacro %}


{% macro rejected_gtas(parsed) %}
    {{ tag_for_vintages() }}
    select reject_reason as reason, source_file, copies, rejected_record as record
    from {{ parsed }}
    where reject_reason is not null
{% endmacro %}
