{# The historical source's distinct records, with the same fields as a download's. #}
{% macro parse_historical(raw) %}
    {% set keys = [
        'ID', 'INFO_STATUS', 'TRANSPORT_DATE', 'TRANSPORT_YEAR', 'SPECIES', 'SPECIES_PURPOSE',
        'SLAUGHTER_GTA', 'NUM_ANIMALS_ASSUMED', 'GTA_SOURCE', 'ANIMALS',
    ] %}
    {% for end in permit_ends() %}
        {% for name in ['GEOCODE', 'CITY', 'STATE', 'CODE', 'TAX_NUMBER', 'NAME', 'FARMER'] %}
            {% do keys.append(end | upper ~ '_' ~ name) %}
        {% endfor %}
    {% endfor %}

    {% set records %}
        with written_ids as (
            select *, upper({{ non_blank('field.ID') }}) as written_id
            from ({{ permit_records(raw, keys) }})
        ),

        numbered as (
            select
                *,
                substr(written_id, 1, 2) as id_state,
                -- `identify_records` takes `PA664258O` apart.
                coalesce(
                    {{ regexp_group('written_id', '^([A-Z]{2}[0-9]+[A-Z]{1,2})$') }},
                    {{ regexp_group('written_id', '([0-9][0-9A-Z]*)$') }}
                ) as id_number
            from written_ids
        )

        select
            *,
            -- The separators vary, and may be absent: the series is whatever lies between.
            {{ regexp_replace_all(
                'substr(written_id, 3, greatest(length(written_id) - length(id_number) - 2, 0))',
                '^[^0-9A-Z]+|[^0-9A-Z]+$',
                ''
            ) }} as id_series,
            {{ without_time('field.TRANSPORT_DATE') }} as date_text,
            field.TRANSPORT_YEAR as year_text,
            field.INFO_STATUS as raw_status,
            field.SPECIES as species,
            field.SPECIES_PURPOSE as species_purpose,
            field.ANIMALS as animals_text,
            field.NUM_ANIMALS_ASSUMED as total_text,
            field.SLAUGHTER_GTA as slaughter_text,
            {{ non_blank('field.GTA_SOURCE') }} as gta_source,

            {% for end in permit_ends() %}
                {% set key = 'field.' ~ end | upper ~ '_' %}
                {{ key }}TAX_NUMBER as {{ end }}_tax_number,
                {{ key }}FARMER as {{ end }}_farmer,
                {{ key }}NAME as {{ end }}_name,
                coalesce({{ key }}CITY, '') as {{ end }}_city,
                coalesce({{ key }}GEOCODE, '') as {{ end }}_stated,
                {{ non_blank(key ~ 'CODE') }} as {{ end }}_code,
                cast(null as string) as {{ end }}_type,
                cast(null as string) as {{ end }}_car_code,
            {% endfor %}

            coalesce({{ non_blank('field.ORIGIN_STATE') }}, id_state, '') as origin_state,
            coalesce(field.DESTINATION_STATE, '') as destination_state
        from numbered
    {% endset %}

    {{ identify_records(records) }}
{% endmacro %}
