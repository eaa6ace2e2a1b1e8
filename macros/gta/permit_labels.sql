{# The canonical status of each distinct `raw_status` that the seed knows. #}
{% macro permit_statuses(parsed) %}
    {% set words = regexp_replace_all(name_key('raw_status'), '^(?:GTA|GUIA) ', '') %}
    with written as (
        select raw_status, {{ words }} as words
        from (select distinct raw_status from {{ parsed }})
    ),

    known as (
        select {{ words }} as words, info_status from {{ ref('gta_statuses') }}
    )

    select written.raw_status, known.info_status
    from written
    cross join known
    where
        written.words = known.words
        -- `Cancelada pelo produtor` is cancelled, but `Emitida com erro` may not be valid.
        or (known.info_status != 'VALID' and starts_with(written.words, known.words || ' '))
    qualify row_number() over (
        partition by written.raw_status order by length(known.words) desc, known.info_status
    ) = 1
{% endmacro %}


{# Species, purposes and establishment types have few spellings, so each is cleaned once. #}
{% macro permit_labels(parsed) %}
    with written as (
        select distinct spelling
        from (select distinct species, species_purpose, origin_type, destination_type from {{ parsed }})
        cross join unnest([species, species_purpose, origin_type, destination_type]) as spelling
    )

    select spelling, {{ clean_name('spelling') }} as label
    from written
    where {{ name_key('spelling') }} is not null
{% endmacro %}


{% macro is_counted(status) -%}
    {{ status }} not in ('CANCELLED', 'PENDING')
{%- endmacro %}
