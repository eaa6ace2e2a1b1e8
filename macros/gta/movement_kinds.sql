{# The `movement_kind` of each distinct `species_purpose` that the seed knows. #}
{% macro known_purposes(parsed) %}
    with written as (
        select
            species_purpose,
            {{ name_key('species_purpose') }} || ' ' as words,
            {{ without_accented_letters('species_purpose') }} || ' ' as plain_words
        from (select distinct species_purpose from {{ parsed }})
    ),

    known as (
        select
            movement_kind,
            {{ name_key('purpose') }} || ' ' as words,
            {{ without_accented_letters('purpose') }} || ' ' as plain_words
        from {{ ref('gta_purposes') }}
    )

    select written.species_purpose, known.movement_kind
    from written
    cross join known
    where
        starts_with(written.words, known.words)
        -- Some exports garble their accents: `EXPORTA??O`.
        or starts_with(written.plain_words, known.plain_words)
    qualify row_number() over (
        partition by written.species_purpose order by length(known.words) desc, known.movement_kind
    ) = 1
{% endmacro %}


{% macro without_accented_letters(text) -%}
    {{ name_key(regexp_replace_all(text, '[^ -~]|[?]', '')) }}
{%- endmacro %}


{# The `movement_kind` of each distinct purpose, destination type and stated slaughter flag. #}
{% macro movement_kinds(parsed) %}
    with written as (
        select distinct
            coalesce(species_purpose, '') as species_purpose,
            coalesce(destination_type, '') as destination_type,
            coalesce(slaughter_text, '') as slaughter_text
        from {{ parsed }}
    ),

    purposes as ({{ known_purposes('written') }}),

    signs as (
        select
            written.*,
            coalesce(purposes.movement_kind, 'farm') as purpose_kind,
            coalesce({{ name_key('written.destination_type') }}, '') as type_words,
            lower(trim(written.slaughter_text)) as flag
        from written
        left join purposes on written.species_purpose = purposes.species_purpose
    )

    select
        species_purpose,
        destination_type,
        slaughter_text,
        case
            when flag in ('true', 't', '1', '1.0', '1,0', 'yes', 'y', 'sim', 's', 'verdadeiro')
                then 'slaughter'
            when flag in ('false', 'f', '0', '0.0', '0,0', 'no', 'n', 'nao', 'não', 'falso')
                then if(purpose_kind = 'slaughter', 'farm', purpose_kind)
            when purpose_kind in ('slaughter', 'return') then purpose_kind
            when {{ regexp_contains('type_words', '^(?:RETORNO|SAIDA) D[EO] (?:FRIGORIFICO|ABATEDOURO)') }}
                then 'return'
            when {{ regexp_contains(
                'type_words', '\\b(?:ABATEDOURO|FRIGORIFICO|MATADOURO|ESTABELECIMENTO DE ABATE)S?\\b'
            ) }} then 'slaughter'
            when purpose_kind = 'farm' and {{ regexp_contains(
                'type_words', '\\b(?:AGLOMERACAO|LEILAO|LEILOES|EXPOSICAO|EXPOSICOES|EVENTOS?|FEIRA)\\b'
            ) }} then 'gathering'
            else purpose_kind
        end as movement_kind
    from signs
{% endmacro %}
