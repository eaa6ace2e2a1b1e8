{#
    One typed row per id. Costly work runs on distinct values, which are joined back.
    `gta_source_year` labels a download; the historical records carry their own label.
#}
{% macro clean_gtas(parsed, places, strata, row_source, gta_source_year=none) %}
    {{ tag_for_vintages() }}
    {{ stored_by(cluster=['id']) }}
    with losing_copies as (
        select record_key from ({{ rival_copies(parsed) }}) where precedence > 1
    ),

    dates as ({{ permit_dates(parsed) }}),

    statuses as ({{ permit_statuses(parsed) }}),

    labels as ({{ permit_labels(parsed) }}),

    movements as ({{ movement_kinds(parsed) }}),

    owners as (
        -- Most are written in full already, and need no look-up.
        select spelling, tax_number
        from ({{ tax_numbers(
            'select origin_tax_number as spelling from ' ~ parsed
            ~ ' union all select destination_tax_number from ' ~ parsed
        ) }})
        where tax_number != spelling
    ),

    herds as (
        select
            animals_text,
            array_agg({{ make_struct({
                'description': 'description',
                'sex': 'sex',
                'lower_age': 'lower_age',
                'upper_age': 'upper_age',
                'amount_sent': 'amount_sent',
            }) }} order by stratum_number) as animals,
            cast(sum(amount_sent) as int64) as num_animals
        from {{ strata }}
        group by animals_text
    )

    select
        permits.id,
        dates.transport_date,
        coalesce(
            extract(year from dates.transport_date),
            if({{ is_permit_year(parse_count('year_text')) }}, {{ parse_count('year_text') }}, null)
        ) as transport_year,
        coalesce(statuses.info_status, 'UNKNOWN') as info_status,
        permits.raw_status,
        species_label.label as species,
        purpose.label as species_purpose,
        coalesce(herds.animals, []) as animals,
        coalesce({{ parse_count('total_text') }}, herds.num_animals) as num_animals,

        {% for end in permit_ends() %}
            coalesce({{ end }}_owner.tax_number, permits.{{ end }}_tax_number)
                as {{ end }}_tax_number,
            permits.{{ end }}_tax_number as {{ end }}_tax_number_raw,
            {{ clean_name('permits.' ~ end ~ '_farmer') }} as {{ end }}_farmer,
            {{ clean_name('permits.' ~ end ~ '_name') }} as {{ end }}_name,
            {{ end }}_place.city as {{ end }}_city,
            {{ end }}_place.state as {{ end }}_state,
            {{ end }}_place.geocode as {{ end }}_geocode,
            {{ end }}_place.geocode_method as {{ end }}_geocode_method,
            permits.{{ end }}_code,
            {{ end }}_kind.label as {{ end }}_type,
            {{ car_code('permits.' ~ end ~ '_car_code') }} as {{ end }}_car_code,
        {% endfor %}

        movements.movement_kind,
        movements.movement_kind = 'slaughter' as final_movement,
        {% if gta_source_year %}
            coalesce(
                permits.gta_source, {{ text_literal(var('gta_source_prefix') ~ ' ' ~ gta_source_year) }}
            )
        {% else %}
            permits.gta_source
        {% endif %} as gta_source,
        '{{ row_source }}' as row_source,
        permits.source_file
    from {{ parsed }} as permits
    left join dates on permits.date_text = dates.date_text
    left join statuses on permits.raw_status = statuses.raw_status
    left join labels as species_label on permits.species = species_label.spelling
    left join labels as purpose on permits.species_purpose = purpose.spelling
    left join movements
        on coalesce(permits.species_purpose, '') = movements.species_purpose
        and coalesce(permits.destination_type, '') = movements.destination_type
        and coalesce(permits.slaughter_text, '') = movements.slaughter_text
    left join herds on permits.animals_text = herds.animals_text
    {% for end in permit_ends() %}
        left join labels as {{ end }}_kind on permits.{{ end }}_type = {{ end }}_kind.spelling
        left join owners as {{ end }}_owner
            on permits.{{ end }}_tax_number = {{ end }}_owner.spelling
        left join {{ places }} as {{ end }}_place on {{ is_place_of('permits', end, end ~ '_place') }}
    {% endfor %}
    where
        permits.id is not null
        and not exists (
            select 1 from losing_copies where losing_copies.record_key = permits.record_key
        )
{% endmacro %}


{% macro is_place_of(permits, end, place) -%}
    {{ permits }}.{{ end }}_city = {{ place }}.written_city
    and {{ permits }}.{{ end }}_state = {{ place }}.written_state
    and {{ permits }}.{{ end }}_stated = {{ place }}.written_codes
{%- endmacro %}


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
