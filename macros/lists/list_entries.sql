{#
    A list's staging table: its rows in the shape of `lists.entries`, once for each run of releases
    that had them. `rows` names a CTE that has the `sighting_columns`. Each other argument is an
    expression over it, and is a column of `lists.entries` as published text, or one of these:

      starts, ends      the published dates, as text
      latest_start      a date after which a start is impossible
      ended_by          for a listing known to be over: a date by which it was, should `ends` fail
      foreign_document  a document that must not be taken for a CPF or CNPJ
      other_names       further names of the party, as a list of expressions
      detail            whatever else `identity` needs
      period            for a listing with several periods, the position of this one from 1

    `identity` names what tells one listing from the others in every release. Leave out what
    the publisher updates, or a lifted sanction would look like a new entry beside a removed one.
    `id_names` says what one identity stands for: a `listing`, a `party` whatever it is later
    called, or at times `several_parties`.
    `aliases` names a CTE with load_version, entry_id, name, name_kind and is_weak.
    `extras` maps the names of further columns, which only this list's table has, to expressions.
    With `may_name_nobody`, a row with no name and no document is no fault.
#}
{% macro list_entries(
    list, rows, identity=['entry_id'], id_names='listing', other_names=[], aliases=none, extras={},
    may_name_nobody=false
) %}
    {# To parse the project, dbt needs only the tables that are read. #}
    {% if not execute %}
        {% do source('list_snapshot', 'snapshot_entries') %}
        {% do source('landed', 'landings') %}
        {{ return('select * from ' ~ rows) }}
    {% endif %}
    {% set texts = [
        'entry_id', 'name', 'party_kind', 'document', 'foreign_document', 'starts', 'ends', 'fine',
        'state', 'latitude', 'longitude', 'area_hectares', 'detail',
    ] %}
    {% set plain = plain_entry_columns() %}
    {% set measures = ['latitude', 'longitude', 'area_hectares'] %}
    {% set no_measure = 'cast(null as ' ~ column_type('float64') ~ ')' %}
    {% set retyped = ['document', 'fine'] + measures %}
    {% set others = {
        'is_adverse': 'true',
        'latest_start': 'cast(null as date)',
        'ended_by': 'cast(null as date)',
        'period': '1',
    } %}
    {% do others.update(extras) %}
    {% for name in kwargs if name not in texts and name not in others and name not in plain %}
        {{ exceptions.raise_compiler_error('list_entries takes no argument named ' ~ name) }}
    {% endfor %}

    select * from (
        with given as (
            select
                {%- for name in texts %}
                nullif(trim({{ kwargs.get(name, 'cast(null as string)') }}), '') as {{ name }},
                {%- endfor %}
                {%- for name, default in others.items() %}
                {{ kwargs.get(name, default) }} as {{ name }},
                {%- endfor %}
                {%- for name, default in plain.items() %}
                {% if default is none -%}
                nullif(trim({{ kwargs.get(name, 'cast(null as string)') }}), '')
                {%- else -%}
                {{ kwargs.get(name, default) }}
                {%- endif %} as {{ name }},
                {%- endfor %}
                {{ array_without_nulls(other_names or ['cast(null as string)']) }} as other_names,
                {{ sighting_columns() }}
            from {{ rows }}
        ),

        documents as (
            {{ tax_numbers('select document as spelling from given') }}
        ),

        dated as (
            select
                *,
                {{ parse_date('starts') }} as written_start,
                {{ parse_date('ends') }} as written_end
            from given
        ),

        parsed as (
            select
                {%- for name in texts + others | list + plain | list if name not in retyped %}
                given.{{ name }},
                {%- endfor %}
                given.other_names,
                {{ sighting_columns() }},
                coalesce(nullif(documents.tax_number, ''), foreign_document) as document,
                case
                    when documents.kind in ('cpf', 'cnpj', 'masked_cpf') then documents.kind
                    when coalesce(documents.kind, foreign_document) is not null then 'other'
                end as document_kind,
                if(documents.kind = 'cnpj', documents.cnpj_root, null) as cnpj_root,
                {{ name_key('name') }} as name_key,
                if(written_start > latest_start, null, written_start) as starts_on,
                -- What is over cannot end in the future.
                if(ended_by is not null and written_end > release_date, null, written_end)
                    as stated_end,
                {{ parse_money('fine') }} as fine,
                {%- for name in measures %}
                {{ parse_measure(name) if name in kwargs else no_measure }} as {{ name }},
                {%- endfor %}
                given.latitude as written_latitude,
                given.longitude as written_longitude
            from dated as given
            left join documents on given.document = documents.spelling
        ),

        {% if aliases -%}
        alias_lists as (
            select
                load_version as alias_version,
                entry_id as alias_id,
                array_agg({{ make_struct({
                    'name': 'name', 'name_kind': 'name_kind', 'is_weak': 'is_weak',
                }) }}) as aliases
            from {{ aliases }}
            where name is not null
            group by load_version, entry_id
        ),
        {%- endif %}

        sightings as (
            select
                {{ 'entry_id' if identity == ['entry_id'] else stable_id(identity) }} as listing_id,
                entry_id,
                name,
                case
                    when party_kind is not null then party_kind
                    when document_kind = 'cnpj' then 'organisation'
                    when document_kind in ('cpf', 'masked_cpf') then 'person'
                end as party_kind,
                document,
                document_kind,
                cnpj_root,
                {{ (plain | list + extras | list) | join(', ') }},
                is_adverse,
                starts_on,
                coalesce(stated_end, ended_by) as ends_on,
                -- Of a listing that ended on an unknown day, only the first is certain.
                coalesce(stated_end, if(ended_by is not null, starts_on, null), ended_by)
                    as in_force_until,
                starts_on is null
                or coalesce(stated_end < starts_on, ends is not null or ended_by is not null)
                    as has_unknown_dates,
                fine,
                upper(state) as state,
                -- Zero stands for a point that was not taken.
                if(abs(latitude) <= 90 and longitude != 0, latitude, null) as latitude,
                if(abs(longitude) <= 180 and longitude != 0, longitude, null) as longitude,
                area_hectares,
                other_names,
                {% if aliases -%}
                alias_lists.aliases,
                {%- else -%}
                {{ array_where('[' ~ make_struct({
                    'name': "''", 'name_kind': "''", 'is_weak': 'false',
                }) ~ ']', 'false') }} as aliases,
                {%- endif %}
                period,
                {{ sighting_columns() }},
                {{ spreadsheet_damage(
                    dates=['starts', 'ends'],
                    numbers=['document', 'case_number'],
                    coordinates=['written_latitude', 'written_longitude'] if 'latitude' in kwargs else []
                ) }} as damage,
                case
                    {%- if not may_name_nobody %}
                    when name is null and document is null then 'there is no name and no document'
                    {%- endif %}
                    when
                        document_kind = 'other' and foreign_document is null
                        and {{ regexp_contains('document', '^[0-9]+$') }}
                        then 'a CPF or CNPJ has the wrong check digits'
                    {%- for name, limit in [('latitude', 90), ('longitude', 180)] if name in kwargs %}
                    when written_{{ name }} is not null and not coalesce(abs({{ name }}) <= {{ limit }}, false)
                        then 'the {{ name }} ' || written_{{ name }} || ' is impossible'
                    {%- endfor %}
                    else {{ unreadable_date({'starts': 'starts_on', 'ends': 'coalesce(stated_end, ended_by)'}) }}
                end as fault
            from parsed
            {%- if aliases %}
            left join alias_lists on load_version = alias_version and entry_id = alias_id
            {%- endif %}
        )

        {{ entry_timeline(list, 'sightings', id_names, 'entry_id' in kwargs, extras | list) }}
    )
{% endmacro %}
