{#
    Ends `list_entries`: gives each row of the CTE `sightings` its key, and its place in its entry's
    life. A key stays with one party. The bare one belongs to the party that was listed first, or
    that had it in the first version's snapshot; any other party's key ends in a hash of that party.
    Who was first depends on the releases that are loaded, and `lasting_key` does not.
#}
{% macro entry_timeline(list, sightings, id_names, has_own_ids, extras) %}
    {% if id_names not in ('listing', 'party', 'several_parties') %}
        {{ exceptions.raise_compiler_error('id_names cannot be ' ~ id_names) }}
    {% endif %}
    {% set never = "date '9999-12-31'" %}
    {% set by_listing = 'partition by listing_id' %}
    {% set twins = 'partition by listing_id, party, period, moved_from' %}
    {% set in_order = 'partition by own_key order by seen_from, moved_from is null, release_date' %}
    {% set facts = {} %}
    {#- The snapshot has the geocoder's answer where a release has none. #}
    {% for name in entry_facts(without=['list', 'geocode']) %}
        {% do facts.update({name: name}) %}
    {% endfor %}

    select * from (
        with every_sighting as (
            select * from {{ sightings }}
            {{ union_by_name() }}
            select * from ({{ snapshot_sightings(list, has_own_ids) }})
        ),

        parties as (
            select
                *,
                cast(substr(first_load_version, 1, 10) as date) as seen_from,
                {% if id_names == 'party' -%}
                ''
                {%- else -%}
                coalesce(cnpj_root, document, {{ name_key('name') }}, '')
                {%- endif %} as party,
                {{ md5_hex(row_as_text(make_struct(facts))) }} as facts_hash
            from every_sighting
        ),

        owners as (
            select
                *,
                first_value(
                    {{ 'if(held_key_until is null, null, party)' if id_names == 'several_parties' else 'party' }}
                ) over (
                    {{ by_listing }} order by held_key_until desc nulls last, seen_from nulls last, party
                ) as key_owner,
                max(held_key_until) over ({{ by_listing }}) is not null as is_owner_settled,
                -- Long enough to tell a few parties apart, and too short to give a CPF away.
                '~' || substr({{ md5_hex("listing_id || party") }}, 1, 5) as party_mark
            from parties
        ),

        ranked as (
            -- Rows that differ, of one listing and party. The one that stays longest is the first.
            select
                *,
                row_number() over (
                    {{ twins }}
                    order by release_date desc, length(entry_id), entry_id, facts_hash, seen_from
                ) as place,
                array_agg(seen_from) over ({{ twins }}) as arrivals
            from owners
            where seen_from is not null
        ),

        numbered as (
            select
                *,
                listing_id
                || if(party = key_owner, '', party_mark)
                || coalesce('-' || cast(nullif(
                    place - array_length({{ array_where('arrivals', 'item > release_date') }}), 1
                ) as string), '') as own_id
            from ranked
        ),

        keyed as (
            select *, own_id || if(period = 1, '', '/' || cast(period as string)) as own_key
            from numbered
        ),

        followed as (
            select
                *,
                coalesce(seen_from <= max(coalesce(removed_on, {{ never }})) over (
                    {{ in_order }} rows between unbounded preceding and 1 preceding
                ), false) as follows_on,
                lag(facts_hash) over ({{ in_order }}) as previous_hash
            from keyed
        ),

        placed as (
            select
                *,
                min(seen_from) over (partition by own_key) as first_seen_on,
                max(if(follows_on, null, seen_from)) over ({{ in_order }}) as listed_since,
                max(if(follows_on and facts_hash = previous_hash, null, first_load_version))
                    over ({{ in_order }}) as changed_in,
                row_number() over (
                    partition by own_key
                    order by release_date desc, moved_from nulls first, seen_from desc
                ) = 1 as is_latest
            from followed
        )

        select
            '{{ list }}:' || own_key as entry_key,
            '{{ list }}:' || {% if id_names == 'listing' -%}
            if(
                party = key_owner and not is_owner_settled,
                listing_id || party_mark || substr(own_key, length(listing_id) + 1),
                own_key
            )
            {%- else -%}
            own_key
            {%- endif %} as lasting_key,
            '{{ list }}' as list,
            coalesce(entry_id, own_id) as entry_id,
            {%- for name in entry_facts(without=['list', 'entry_id', 'in_force_until']) %}
            {% set default = plain_entry_columns().get(name) -%}
            {{ 'coalesce(' ~ name ~ ', ' ~ default ~ ') as ' if default }}{{ name }},
            {%- endfor %}
            if({{ is_past_event('placed') }}, coalesce(starts_on, in_force_until), in_force_until)
                as in_force_until,
            {%- for name in extras %}
            {{ name }},
            {%- endfor %}
            other_names,
            aliases,
            period,
            {{ sighting_columns() }},
            facts_hash,
            first_seen_on,
            listed_since,
            changed_in,
            is_latest,
            is_latest and removed_on is null as is_current,
            damage,
            fault
        from placed
    )
{% endmacro %}
