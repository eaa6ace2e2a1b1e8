{#
    A query with a row for each word of each distinct `name` in the query `names`:
      name_id, letters     a hash of the name, and its words with no spaces
      place_bit            2 to the power of the word's position
      word, sound          the word in ASCII, and what `with_sounds` makes of it
      sound_2, sound_3     the sound when joined to the next word, and to the next two
      initials             the first letters of this word and the next two
      sounds               those of the whole name, between spaces
      occurrence           2 for the second Silva of Silva e Silva
      part                 `main`, `trade`, `minor` (an initial, or in brackets), `suffix` or `optional`
      is_common            whether it is a common name in Brazil
      is_loose             whether its script leaves out vowels or spells by syllables
      weight               from 20 for a very common word to 100 for one that the seed lacks
#}
{% macro words_of_names(names) %}
    {%- set most_words = 40 %}
    with plain as (
        select
            name,
            ' ' || {{ without_punctuation('latin') }} as words,
            {{ regexp_replace_all(regexp_group('latin', '[^ ] *[(\\[](.*)[)\\]]'), '[^A-Z0-9]+', ' ') }}
                as bracketed
        from ({{ in_latin_letters(names) }})
    ),

    cleaned as (
        select
            name,
            bracketed,
            coalesce(nullif({{ comparable_words('words') }}, ''), trim(words)) as words
        from plain
        where words != ' '
    ),

    sounded as (
        {{ with_sounds('cleaned', 'words') }}
    ),

    parted as (
        select
            name,
            bracketed,
            sounds,
            replace(words, ' ', '') as letters,
            {{ regexp_contains('name', '[^\\PL\\p{Latin}\\p{Cyrillic}\\p{Greek}\\p{Common}]') }}
                as is_loose,
            split(words, ' ') as word_list,
            split(sounds, ' ') as sound_list
        from sounded
    ),

    placed as (
        select
            name,
            bracketed,
            sounds,
            letters,
            is_loose,
            place,
            {{ array_item('word_list', 'place') }} as word,
            {{ array_item('sound_list', 'place') }} as sound,
            {{ array_item('sound_list', 'place + 1') }} as next_sound,
            {{ array_item('sound_list', 'place + 2') }} as third_sound,
            {{ nth_occurrence('sound_list', 'place') }} as occurrence,
            left({{ array_item('word_list', 'place') }}, 1)
            || coalesce(left({{ array_item('word_list', 'place + 1') }}, 1), '')
            || coalesce(left({{ array_item('word_list', 'place + 2') }}, 1), '') as initials
        from ({{ row_per_number('parted', 0, 'least(array_length(word_list), ' ~ most_words ~ ') - 1', 'place') }})
    ),

    known as (
        {{ with_sounds(ref('name_words'), 'reads_as') }}
    )

    select
        placed.name,
        {{ text_hash('placed.name') }} as name_id,
        placed.letters,
        cast(1 as int64) << placed.place as place_bit,
        coalesce(known.reads_as, placed.word) as word,
        coalesce(known.sounds, placed.sound) as sound,
        {{ joined_sounds('placed.sound', 'placed.next_sound') }} as sound_2,
        {{ joined_sounds(joined_sounds('placed.sound', 'placed.next_sound'), 'placed.third_sound') }}
            as sound_3,
        placed.initials,
        ' ' || placed.sounds || ' ' as sounds,
        placed.occurrence,
        case
            when known.kind in ('particle', 'title', 'legal_form') then 'optional'
            when known.kind = 'suffix' then 'suffix'
            when strpos(' ' || placed.bracketed || ' ', ' ' || placed.word || ' ') > 0 then 'minor'
            when length(placed.word) = 1 and placed.word >= 'A' then 'minor'
            when known.kind = 'trade' then 'trade'
            else 'main'
        end as part,
        coalesce(known.kind in ('common', 'very_common'), false) as is_common,
        placed.is_loose,
        case
            when known.kind = 'common' then 36
            when known.kind = 'trade' then 30
            when known.kind != 'word' or length(placed.word) = 1 then 20
            when length(placed.word) = 2 then 60
            else 100
        end as weight
    from placed
    left join known on placed.word = known.word
{% endmacro %}


{#
    The words of listed names, each with its `listed_uses` among them, and lighter the more it has.
    The share is taken as if 10,000 more names lacked the word, so that in a short list only the
    seed makes a word common.
#}
{% macro listed_words(names) %}
    with words as ({{ words_of_names(names) }}),

    shares as (
        select
            sound,
            count(*) as listed_uses,
            count(*) / ((select count(distinct name) from ({{ names }})) + 10000) as share
        from words
        group by sound
    ),

    weighed as (
        select
            {{ word_columns('words') }},
            shares.listed_uses,
            least(
                words.weight,
                greatest(20, cast(floor(100 - 40 * log10(shares.share / 0.0007)) as int64))
            ) as weight
        from words
        inner join shares on words.sound = shares.sound
    )

    {{ ranked_by_rarity('weighed') }}
{% endmacro %}


{# The words of the names to look for, none heavier than it is in the table `listed`. #}
{% macro sought_words(names, listed) %}
    with words as ({{ words_of_names(names) }}),

    listed_weights as (
        select sound, max(listed_uses) as listed_uses, max(weight) as weight from {{ listed }}
        group by sound
    ),

    weighed as (
        select
            {{ word_columns('words') }},
            coalesce(listed_weights.listed_uses, 0) as listed_uses,
            least(words.weight, coalesce(listed_weights.weight, 100)) as weight
        from words
        left join listed_weights on words.sound = listed_weights.sound
    )

    {{ ranked_by_rarity('weighed') }}
{% endmacro %}


{% macro word_columns(words) -%}
    {% for column in [
        'name', 'name_id', 'letters', 'place_bit', 'word', 'sound', 'sound_2', 'sound_3',
        'initials', 'sounds', 'occurrence', 'part', 'is_common', 'is_loose',
    ] %}{{ words }}.{{ column }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}


{#
    Adds `rarity`, 1 for the word of a name that is best to search by, and `main_words`, how many of
    the name's main words are too long to be initials.
#}
{% macro ranked_by_rarity(words) %}
    select
        *,
        row_number() over in_name as rarity,
        countif(part = 'main' and length(word) > 2) over (
            in_name rows between unbounded preceding and unbounded following
        ) as main_words
    from {{ words }}
    window in_name as (
        partition by name_id
        order by part not in ('main', 'trade'), length(word) <= 2, weight desc, length(word) desc, place_bit
    )
{% endmacro %}
