{#
    A query with one row per distinct pair in `places` (a query with `city` and `state`, as
    written): city, state, geocode, geocode_method. docs/reference/geocoding.md gives the rules.
#}
{% macro geocode_places(places) %}
    with municipality_names as (
        select * from {{ ref('municipality_names') }}
    ),

    whole_names as (
        select * from municipality_names where form in ('official', 'alias')
    ),

    written_places as (
        {{ read_places(places) }}
    ),

    spelt_places as (
        {{ place_spellings(
            'select distinct place_name, known_state as state from written_places'
            ~ " where place_name != '' and known_state is not null"
        ) }}
    ),

    sought as (
        select
            *,
            -- Such a name more likely stands beside the wrong state than is misspelt.
            sound in (select sound from whole_names) as is_real_name
        from spelt_places
    ),

    known_forms as (
        select
            sought.place_name,
            sought.state,
            known.geocode,
            if(known.form = 'official', 1, 2) as rank,
            true as is_enough
        from sought
        inner join whole_names as known
            on sought.letters = known.letters and sought.state = known.state

        union all

        select
            sought.place_name,
            sought.state,
            known.geocode,
            case known.form when 'official' then 3 when 'alias' then 4 else 5 end as rank,
            case known.form
                when 'short' then not sought.is_real_name
                when 'with_state' then not sought.is_real_name
                else known.form != 'beginning'
            end as is_enough
        from sought
        inner join municipality_names as known
            on sought.sound = known.sound and sought.state = known.state

        union all

        select sought.place_name, sought.state, known.geocode, 1 as rank, true as is_enough
        from sought
        inner join whole_names as known on sought.letters = known.letters
        where sought.state = '' and known.form = 'official'

        union all

        -- The Federal District is one municipality, so any place there is in it. But another
        -- state's town stands beside the wrong state, unless one of its regions has that name too.
        select sought.place_name, sought.state, known.geocode, 6 as rank, true as is_enough
        from sought
        inner join whole_names as known on sought.state = known.state
        where
            known.state = 'DF'
            and known.form = 'official'
            and (
                not sought.is_real_name
                or sought.letters in (
                    'CRUZEIRO', 'GUARA', 'ITAPOA', 'PLANALTINA', 'SANTAMARIA', 'SAOSEBASTIAO',
                    'SOBRADINHO', 'TAGUATINGA', 'VARJAO'
                )
            )
    ),

    unknown_names as (
        select sought.*
        from sought
        left join known_forms
            on sought.place_name = known_forms.place_name and sought.state = known_forms.state
        where known_forms.place_name is null and not sought.is_real_name
    ),

    abbreviations as (
        select unknown_names.place_name, unknown_names.state, known.geocode
        from unknown_names
        inner join whole_names as known
            on unknown_names.initials = known.initials and unknown_names.state = known.state
        where
            length(unknown_names.initials) > 1
            and length(unknown_names.sound) >= 7
            and known.words like replace(unknown_names.words, ' ', '% ') || '%'
    ),

    candidates as (
        select * from known_forms
        union all
        select *, 7 as rank, true as is_enough from abbreviations
        union all
        select place_name, state, geocode, 8 as rank, is_enough
        from ({{ misspelt_places('unknown_names', 'whole_names') }})
    ),

    best_candidates as (
        select * from candidates
        qualify rank = min(rank) over (partition by place_name, state)
    ),

    matches as (
        -- Two towns that fit equally well mean that we do not know which was meant.
        select
            place_name,
            state,
            min(geocode) as geocode,
            case min(rank) when 1 then 'exact' when 8 then 'fuzzy' else 'alias' end as method
        from best_candidates
        group by place_name, state
        having count(distinct best_candidates.geocode) = 1 and countif(is_enough) > 0
    )

    select
        written_places.city,
        written_places.state,
        matches.geocode,
        matches.method as geocode_method
    from written_places
    left join matches
        on
            written_places.place_name = matches.place_name
            and written_places.known_state = matches.state
{% endmacro %}
