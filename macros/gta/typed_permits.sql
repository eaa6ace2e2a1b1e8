{#
    Each record of `parsed` with its fields typed, as `permit_columns()`, under its plain number.
    Costly work runs on distinct values, which are joined back. `gta_source_year` labels a download's
    records that name no source of their own. `only` names a part of `parsed` to keep to.
#}
{% macro typed_permits(parsed, places, strata, row_source, gta_source_year, only=none) %}
    {% set records = only or parsed %}
    with dates as ({{ permit_dates(records) }}),

    statuses as ({{ permit_statuses(parsed) }}),

    labels as ({{ permit_labels(parsed) }}),

    movements as ({{ movement_kinds(parsed) }}),

    owners as (
        -- Most are written in full already, and need no look-up.
        select spelling, tax_number
        from ({{ tax_numbers(
            'select origin_tax_number as spelling from ' ~ records
            ~ ' union all select destination_tax_number from ' ~ records
        ) }})
        where tax_number != spelling
    ),

    herds as (
        select
            animals_text,
            array_agg({{ stratum_struct() }} order by stratum_number) as animals,
            -- The other strata alone would understate the herd.
            if(count(impossible_amount) = 0, cast(sum(amount_sent) as int64), null) as num_animals
        from {{ strata }}
        {% if only %}where animals_text in (select animals_text from {{ only }}){% endif %}
        group by animals_text
    ),

    read_records as (
        select
            *,
            {{ parse_count('total_text') }} as stated_total,
            {{ parse_count('year_text') }} as stated_year
        from {{ records }}
        where id is not null
    )

    {% set transport_date %}
        if({{ is_after_file('dates.transport_date', 'permits') }}, null, dates.transport_date)
    {% endset %}

    select
        permits.record_key,
        permits.source_modified_at,
        permits.id,
        {{ transport_date }} as transport_date,
        coalesce(
            extract(year from {{ transport_date }}),
            if({{ is_possible_year('permits.stated_year', 'permits') }}, permits.stated_year, null)
        ) as transport_year,
        coalesce(statuses.info_status, 'UNKNOWN') as info_status,
        permits.raw_status,
        species_label.label as species,
        purpose.label as species_purpose,
        coalesce(herds.animals, []) as animals,
        case
            when not {{ is_too_many('permits.stated_total', 'permits.species') }}
                then permits.stated_total
            when not {{ is_too_many('herds.num_animals', 'permits.species') }} then herds.num_animals
        end as num_animals,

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
    from read_records as permits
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
{% endmacro %}


{% macro is_place_of(permits, end, place) -%}
    {{ permits }}.{{ end }}_city = {{ place }}.written_city
    and {{ permits }}.{{ end }}_state = {{ place }}.written_state
    and {{ permits }}.{{ end }}_stated = {{ place }}.written_codes
{%- endmacro %}


{# One item of `animals`, from columns of these names. #}
{% macro stratum_struct() -%}
    {{ make_struct({
        'description': 'description',
        'sex': 'sex',
        'lower_age': 'lower_age',
        'upper_age': 'upper_age',
        'amount_sent': 'amount_sent',
    }) }}
{%- endmacro %}
