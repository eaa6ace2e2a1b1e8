{#
    One typed row per permit of a source. A record whose number no other has goes straight through;
    the others come from `copies`, the stored result of `permit_copies`.
#}
{% macro clean_gtas(parsed, places, strata, row_source, gta_source_year=none, copies=none) %}
    {{ tag_for_vintages() }}
    {{ stored_by(cluster=['id']) }}
    with copies as (
        {{ 'select * from ' ~ copies if copies
            else permit_copies(parsed, places, strata, row_source, gta_source_year) }}
    )

    select {{ permit_columns() | join(', ') }}
    from ({{ typed_permits(parsed, places, strata, row_source, gta_source_year) }}) as permits
    -- For `not exists`, DuckDB would first group all the ids.
    where permits.id not in (select permit_number from copies)

    union all

    select {{ permit_columns() | join(', ') }}
    from ({{ merged_copies('copies') }})
{% endmacro %}


{% macro permit_columns() %}
    {% set columns = [
        'id', 'transport_date', 'transport_year', 'info_status', 'raw_status', 'species',
        'species_purpose', 'animals', 'num_animals',
    ] %}
    {% for end in permit_ends() %}
        {% for name in [
            'tax_number', 'tax_number_raw', 'farmer', 'name', 'city', 'state', 'geocode',
            'geocode_method', 'code', 'type', 'car_code',
        ] %}
            {% do columns.append(end ~ '_' ~ name) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns + [
        'movement_kind', 'final_movement', 'gta_source', 'row_source', 'source_file',
    ]) }}
{% endmacro %}
