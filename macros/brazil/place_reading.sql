{#
    Each distinct pair with its `place_name` (empty for a placeholder) and `known_state`: two
    letters, empty when none is given, and null when it is no state or the city names another.
#}
{% macro read_places(places) %}
    {%- set sigla = 'A[CLMP]|BA|CE|DF|ES|GO|M[AGST]|P[ABEIR]|R[JNORS]|S[CEP]|TO' -%}
    {%- set placeholder = (
        '\\b(?:IGNORAD[OA]|INFORMAD[OA]|DESCONHECID[OA]|IDENTIFICAD[OA]|CADASTRAD[OA]|DECLARAD[OA]'
        ~ '|(?:IN)?DEFINID[OA]|INVALID[OA]|INFORMACAO|EXTERIOR|OUTR[OA]S|DIVERS[OA]S|SELECIONE)\\b'
        ~ '|^(?:NAO|SEM) |^(?:NULL|NONE|NENHUM|VAZIO|TESTE|OUTR[OA]|MUNICIPIO|CIDADE|[0-9X ]*|.{0,3})$'
    ) %}
    with pairs as (
        select distinct city, state from ({{ places }})
    ),

    state_spellings as (
        select state, spelling
        from {{ ref('states') }}
        cross join unnest([state, {{ name_key('name') }}]) as spelling
    ),

    keyed as (
        select
            written.city,
            written.state,
            if(written.state_key is null, '', state_spellings.state) as given_state,
            case
                when {{ regexp_contains('written.city', '^[A-Z]+( [A-Z]+)*$') }} then written.city
                else {{ name_key('written.city') }}
            end as city_key
        from (select city, state, {{ name_key('state') }} as state_key from pairs) as written
        left join state_spellings on written.state_key = state_spellings.spelling
    ),

    with_carried_state as (
        select
            *,
            -- Sento Sé is the one name that ends as a state's letters would.
            if(
                {{ regexp_contains('city_key', ' (?:' ~ sigla ~ ')$') }}
                and city_key not like '%SENTO SE',
                substr(city_key, -2),
                null
            ) as carried_state
        from keyed
    ),

    named as (
        select
            *,
            {{ regexp_replace_all(
                'substr(city_key, 1, length(city_key) - if(carried_state is null, 0, 3))',
                '^[0-9]{6,7} |^MUNICIPIO (?:D[AEO] )?| CAPITAL$',
                ''
            ) }} as place_name
        from with_carried_state
    )

    select
        city,
        state,
        case
            when not {{ regexp_contains('place_name', placeholder) }} then place_name
            when place_name in (select place_name from {{ ref('municipality_names') }} where form = 'official')
                then place_name
            else ''
        end as place_name,
        case
            when carried_state is null then given_state
            when given_state in ('', carried_state) then carried_state
        end as known_state
    from named
{% endmacro %}
