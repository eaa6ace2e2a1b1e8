{#
    A query with one row per distinct pair in `places` (a query with `city` and `state`, as
    written): city, state, geocode, geocode_method. docs/reference/geocoding.md gives the rules.

    BigQuery plans a CTE anew for each reference, so every rule that compares whole names is a key
    in one join. Give `places` as a query of stored tables: it is read four times.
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

    known_keys as (
        select geocode, form, 'letters' as rule, 'letters ' || state || ' ' || letters as place_key
        from whole_names
        union all
        -- For a place that is given with no state.
        select geocode, form, 'letters' as rule, 'letters  ' || letters as place_key
        from whole_names
        where form = 'official'
        union all
        select geocode, form, 'sound' as rule, 'sound ' || state || ' ' || sound as place_key
        from municipality_names
        union all
        -- The Federal District is one municipality, so any place there is in it.
        select geocode, form, 'district' as rule, 'district DF' as place_key
        from whole_names
        where state = 'DF' and form = 'official'
    ),

    sought_keys as (
        select sought.*, place_key
        from sought
        cross join unnest([
            'letters ' || state || ' ' || letters,
            'sound ' || state || ' ' || sound,
            -- Another state's town stands beside the wrong state, unless a region has that name too.
            if(
                not is_real_name or letters in (
                    'CRUZEIRO', 'GUARA', 'ITAPOA', 'PLANALTINA', 'SANTAMARIA', 'SAOSEBASTIAO',
                    'SOBRADINHO', 'TAGUATINGA', 'VARJAO'
                ),
                'district ' || state,
                null
            )
        ]) as place_key
    ),

    looked_up as (
        select sought_keys.*, known_keys.geocode, known_keys.form, known_keys.rule
        from sought_keys
        left join known_keys on sought_keys.place_key = known_keys.place_key
    ),

    known_forms as (
        select
            place_name,
            state,
            geocode,
            case
                when rule = 'letters' then if(form = 'official', 1, 2)
                when rule = 'district' then 6
                when form = 'official' then 3
                when form = 'alias' then 4
                else 5
            end as rank,
            if(form in ('short', 'with_state'), not is_real_name, form != 'beginning') as is_enough
        from looked_up
        where geocode is not null
    ),

    unknown_names as (
        select place_name, state, letters, words, sound, initials
        from looked_up
        where not is_real_name
        group by place_name, state, letters, words, sound, initials
        having count(geocode) = 0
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
