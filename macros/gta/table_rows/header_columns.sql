{#
    A row per column of each distinct header, with its `place` from 0 and the `field` that the seed
    gives it. A layout's fixed values are rows with no place. `given` is the seed's `value`.
#}
{% macro header_columns(raw) %}
    with headers as (
        select cell.layout, cell.header, min(source_path) as source_path
        from (
            select source_path, {{ json_fields('record', ['layout', 'header']) }} as cell
            from {{ raw_table_rows(raw) }}
        )
        group by cell.layout, cell.header
        -- Without a bound, DuckDB expects as many headers as rows, and holds the rows to join them.
        limit 1000
    ),

    headings as (
        select headers.*, heading, heading_position as place
        from headers
        cross join {{ unnest_in_order(json_texts('header'), 'heading') }}

        union all

        select *, cast(null as string), cast(null as int64) from headers
    )

    select
        headings.*,
        listed.field,
        listed.heading as listed_heading,
        listed.value as given,
        coalesce(listed.has_species, false) as has_species
    from headings
    left join ({{ listed_columns() }}) as listed
        on headings.layout = listed.layout
        and if(headings.place is null, '', nullif({{ heading_key('headings.heading') }}, ''))
        = listed.heading_key
{% endmacro %}


{# The seed's rows, each with whether its label, if it is a stratum's, names the species. #}
{% macro listed_columns() %}
    select
        layout,
        heading,
        field,
        value,
        coalesce({{ heading_key('heading') }}, '') as heading_key,
        {{ regexp_group(name_key('coalesce(value, heading)'), '^([^ ]+)') }} in (
            select {{ name_key('word') }} from {{ ref('gta_animal_words') }} where species is not null
        ) as has_species
    from {{ ref('gta_layouts') }}
    -- Two spellings of one heading must not count its column twice.
    qualify row_number() over (partition by layout, heading_key, field order by heading, value) = 1
{% endmacro %}


{# What the spellings of a heading share: `N° GTA` and `n_gta` are both `ngta`. #}
{% macro heading_key(heading) -%}
    {{ regexp_replace_all('lower(' ~ strip_accents(heading) ~ ')', '[^a-z0-9]', '') }}
{%- endmacro %}
