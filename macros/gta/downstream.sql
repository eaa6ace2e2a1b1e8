{% macro animal_movements(permits) %}
    select
        id,
        stratum_number,
        transport_date,
        transport_year,
        species,
        species_purpose,
        stratum.description,
        stratum.sex,
        stratum.lower_age,
        stratum.upper_age,
        stratum.amount_sent,
        {% for end in permit_ends() %}
            {{ end }}_tax_number,
            {{ end }}_state,
            {{ end }}_geocode,
        {% endfor %}
        final_movement
    from (
        select *, {{ array_item('animals', 'stratum_number - 1') }} as stratum
        from ({{ row_per_number(permits, 1, 'array_length(animals)', 'stratum_number') }})
    )
    where {{ is_counted('info_status') }}
{% endmacro %}


{% macro tier1_suppliers(permits) %}
    {% set roles = {'slaughterhouse': 'destination', 'supplier': 'origin'} %}
    with deliveries as (
        select
            {% for role, end in roles.items() %}
                nullif({{ end }}_tax_number, '') as {{ role }}_tax_number,
                {{ code_for_want_of_owner(end) }} as {{ role }}_code,
                {{ end }}_geocode as {{ role }}_geocode,
                -- A row that pools unidentified owners must not carry the name of one of them.
                case
                    when {{ regexp_contains(end ~ '_tax_number', '[1-9]') }} then nullif({{ end }}_farmer, '')
                    when {{ comparable_code(end ~ '_code') }} is not null then nullif({{ end }}_farmer, '')
                end as {{ role }}_name,
            {% endfor %}
            species,
            transport_year,
            num_animals
        from {{ permits }}
        where final_movement and {{ is_counted('info_status') }}
    )

    select
        {% for role in roles %}
            {{ role }}_tax_number,
            {{ role }}_geocode,
            min({{ role }}_name) as {{ role }}_name,
        {% endfor %}
        species,
        transport_year,
        cast(sum(num_animals) as int64) as head,
        count(*) as permits,
        slaughterhouse_code,
        supplier_code
    from deliveries
    group by
        {% for role in roles %}{{ role }}_tax_number, {{ role }}_code, {{ role }}_geocode, {% endfor %}
        species,
        transport_year
{% endmacro %}


{# The end's establishment code, where no whole tax number tells who it is. #}
{% macro code_for_want_of_owner(end) -%}
    case
        when {{ whole_tax_number(end ~ '_tax_number') }} is not null then null
        when {{ comparable_code(end ~ '_code') }} is not null then trim({{ end }}_code)
    end
{%- endmacro %}


{# Always by species too: head of cattle and of poultry do not add up. #}
{% macro summarise_gtas(permits, by) %}
    select
        {{ by }},
        species,
        count(*) as permits,
        cast(sum(num_animals) as int64) as head,
        cast(sum(if(final_movement, num_animals, 0)) as int64) as head_to_slaughter
    from {{ permits }}
    where {{ is_counted('info_status') }}
    group by {{ by }}, species
{% endmacro %}
