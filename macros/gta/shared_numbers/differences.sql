{# The copies in a source that say something other than the permit's clean row. #}
{% macro losing_copies(copies, clean) %}
    {{ tag_for_vintages() }}
    select *
    from (
        select
            lost.precedence,
            {{ differences('lost', 'kept') }} as differs_in,
            lost.{{ permit_columns() | join(', lost.') }}
        from {{ copies }} as lost
        inner join {{ clean }} as kept on lost.id = kept.id
    )
    where array_length(differs_in) > 0
{% endmacro %}


{# The sources' rows that say something other than the permit's row in the vintage. #}
{% macro superseded_gtas(permits, first_seen_in, ids) %}
    select *
    from (
        select
            lost.source_id,
            {{ differences('lost', 'kept') }} as differs_in,
            lost.{{ permit_columns() | join(', lost.') }}
        from ({{ under_vintage_ids(stacked_sources(first_seen_in), ids) }}) as lost
        inner join {{ permits }} as kept on lost.id = kept.id
    )
    where array_length(differs_in) > 0
{% endmacro %}


{#
    The names of the columns in which `lost` has a value that `kept` does not. Lacking a value is
    no difference, nor is another spelling of one status, tax number or municipality.
#}
{% macro differences(lost, kept) -%}
    {% set is_stated = {
        'transport_date': lost ~ '.transport_date is not null',
        'transport_year': lost ~ '.transport_date is null and ' ~ lost ~ '.transport_year > 0',
        'info_status': lost ~ ".raw_status != ''",
        'num_animals': lost ~ '.num_animals is not null',
        'origin_city': lost ~ '.origin_geocode is null and ' ~ lost ~ ".origin_city != ''",
        'destination_city': lost ~ '.destination_geocode is null and ' ~ lost ~ ".destination_city != ''",
        'movement_kind': lost ~ ".movement_kind != 'farm'",
    } -%}
    {% set not_compared = 'id|animals|raw_status|.*_raw|.*_method|final_movement|.*source.*' -%}
    {% set names = [] -%}
    {% for column in permit_columns() if not modules.re.fullmatch(not_compared, column) -%}
        {% set name -%}
            if(
                {{ is_stated.get(column, lost ~ '.' ~ column ~ " != ''") }}
                and {{ lost }}.{{ column }} is distinct from {{ kept }}.{{ column }},
                '{{ column }}',
                null
            )
        {%- endset -%}
        {% do names.append(name) -%}
    {% endfor -%}
    {% set animals -%}
        if(
            array_length({{ lost }}.animals) > 0
            and {{ array_as_set(lost ~ '.animals') }} is distinct from {{ array_as_set(kept ~ '.animals') }},
            'animals',
            null
        )
    {%- endset -%}
    {{ array_without_nulls(names + [animals]) }}
{%- endmacro %}
