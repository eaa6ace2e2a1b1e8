{#
    A query with `sound` and `other_sound` for each two words of the tables `words` and
    `other_words` that sound different, but may be one word.
#}
{% macro alike_words(words, other_words) %}
    with one as ({{ word_keys(words) }}),

    other as ({{ word_keys(other_words) }})

    select distinct one.sound, other.sound as other_sound
    from one
    inner join other on one.word_key = other.word_key
    where one.sound != other.sound and {{ word_likeness('one', 'other') }} > 0
{% endmacro %}


{#
    Each distinct word with the keys that a misspelling may share: itself less any one letter, its
    consonants, and either end.
#}
{% macro word_keys(words) %}
    with vocabulary as (
        select distinct word, sound, is_common, is_loose, listed_uses from {{ words }}
        where part != 'optional' and length(word) between 2 and 40
    )

    select distinct
        word,
        sound,
        is_common,
        is_loose,
        listed_uses,
        case
            when place > length(sound) + 1
                then left(word, place - length(sound) - 2) || substr(word, place - length(sound))
            when place > 0 then left(sound, place - 1) || substr(sound, place + 1)
            when place = 0 then '=' || {{ consonants_of('sound') }}
            when place = -1 then left(sound, 4) || '-'
            when length(sound) > 7 then '-' || right(sound, 6)
        end as word_key
    from ({{ row_per_number('vocabulary', -2, 'length(sound) + length(word) + 2', 'place') }})
{% endmacro %}


{#
    A query with `part_id` and `whole_id` for each name in the table `parts` that may be a name in
    `wholes`, or part of one. Two names agree only if one has all the words of the other, so it is
    enough to look for the three rarest. `alike` is a query with `sound` and `whole_sound`.
#}
{% macro names_within(parts, wholes, alike, wholes_are_many=false) %}
    with words as (
        select *, {{ text_hash('sound') }} as sound_key from {{ parts }}
    ),

    rarest as (
        select
            name_id,
            max(main_words) as main_words,
            -- No name with more words than this could reach the least score.
            cast(floor(
                countif(part != 'optional') + countif(part != 'optional' and length(word) <= 3 and not is_common)
                + sum(if(part = 'optional', 0, weight)) / 70
            ) as int64) as most_words,
            max(if(rarity = 1, weight, null)) as weight,
            max(if(rarity = 1, sound_key, null)) as first_key,
            max(if(rarity = 2 and part in ('main', 'trade'), sound_key, null)) as second_key,
            max(if(rarity = 3 and part in ('main', 'trade') and length(word) > 3, sound_key, null))
                as third_key,
            {{ any_true("part != 'optional' and length(word) <= 2") }} as has_initials
        from words
        group by name_id
    ),

    spellings as (
        select {{ text_hash('sound') }} as part_key, {{ text_hash('whole_sound') }} as whole_key
        from ({{ alike }})
        union all
        select distinct {{ text_hash('sound') }}, {{ text_hash('sound') }} from {{ parts }} where rarity <= 3
    ),

    found as (
        select * from (
            select
                name_id,
                place_bit,
                cast(main_words - span + 1 as int64) as main_words,
                {{ text_hash('case span when 1 then sound when 2 then sound_2 else sound_3 end') }} as whole_key
            from ({{ row_per_number(wholes, 1, 3, 'span') }})
            where case span when 1 then sound when 2 then sound_2 else sound_3 end is not null
        )
        where whole_key in (select spellings.whole_key from spellings)
    ),

    sought as (
        select rarest.*, spellings.whole_key from rarest
        inner join spellings on rarest.first_key = spellings.part_key
    ),

    -- Respelling both words on one side gives the square of their spellings, so each side takes
    -- one, unless the wholes are too many for that.
    found_pairs as (
        select
            one.name_id,
            least(one.main_words, other.main_words) as main_words,
            {{ pair_key('one.whole_key', 'other.whole_key' if wholes_are_many else 'spellings.part_key') }}
                as pair_key
        from found as one
        inner join found as other on one.name_id = other.name_id and one.place_bit != other.place_bit
        {% if not wholes_are_many %}inner join spellings on other.whole_key = spellings.whole_key{% endif %}
    ),

    -- Apart from the next join, or DuckDB may begin with its inequality and compare all with all.
    sought_pairs as (
        select
            sought.name_id,
            sought.most_words,
            sought.third_key,
            {{ pair_key('sought.whole_key', 'spellings.whole_key' if wholes_are_many else 'sought.second_key') }}
                as pair_key
        from sought
        {% if wholes_are_many %}inner join spellings on sought.second_key = spellings.part_key{% endif %}
    ),

    -- `distinct` keeps DuckDB from joining each found pair to the third words first.
    with_two as (
        select distinct sought_pairs.name_id as part_id, found_pairs.name_id as whole_id, sought_pairs.third_key
        from sought_pairs
        inner join found_pairs on sought_pairs.pair_key = found_pairs.pair_key
        where found_pairs.main_words <= sought_pairs.most_words
    )

    select with_two.part_id, with_two.whole_id
    from with_two
    inner join found on with_two.whole_id = found.name_id
    where
        with_two.third_key is null
        or {{ pair_key('with_two.third_key', 'found.whole_key') }} in (
            select {{ pair_key('spellings.part_key', 'spellings.whole_key') }} from spellings
        )

    union all

    -- A name of one word, alone or with initials.
    select sought.name_id as part_id, found.name_id as whole_id
    from sought
    inner join found on sought.whole_key = found.whole_key
    where
        sought.second_key is null and found.main_words <= 1
        or sought.has_initials and sought.main_words <= 1 and sought.weight >= 50
        and found.main_words <= 4
{% endmacro %}


{# One number for two hashes in their order. Pairs that share one are only scored in vain. #}
{% macro pair_key(first, second) -%}
    (({{ first }} >> 2) - ({{ first }} >> 7) + ({{ second }} >> 3))
{%- endmacro %}


{#
    A query with `name`, `other_name`, `score` and `is_equal` for each name in the table `words`
    and each in `other_words` that agree. `alike` is a table of their `alike_words`.
    `words_are_many` is for speed alone: it says that `words` far outnumber `other_words`.
#}
{% macro search_names(words, other_words, alike, words_are_many=false) %}
    {% set candidates %}
        select part_id as name_id, whole_id as other_id
        from ({{ names_within(
            words, other_words, 'select sound, other_sound as whole_sound from ' ~ alike
        ) }})

        union distinct

        select whole_id as name_id, part_id as other_id
        from ({{ names_within(
            other_words, words, 'select other_sound as sound, sound as whole_sound from ' ~ alike,
            wholes_are_many=words_are_many
        ) }})

        union distinct

        select one.name_id, other.name_id as other_id
        from {{ words }} as one
        inner join {{ other_words }} as other on one.letters = other.letters
        where one.rarity = 1 and other.rarity = 1

        union distinct

        select one.name_id, other.name_id as other_id
        from {{ words }} as one
        inner join {{ other_words }} as other on one.word = other.word
        where
            {{ is_rare_word('one') }}
            and {{ is_rare_word('other') }}
            and {{ within_two_slips('one.letters', 'other.letters') }}
    {% endset %}
    {{ score_names(candidates, words, other_words) }}
{% endmacro %}
