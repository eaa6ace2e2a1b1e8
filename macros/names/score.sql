{# The least score at which two names are taken for the same. #}
{% macro least_name_score() %}
    {{- return(0.7) -}}
{% endmacro %}


{# A word that so many listed names have is a name in its own right. #}
{% macro plenty_of_uses() %}
    {{- return(50) -}}
{% endmacro %}


{# How alike two words are when two letters have changed places. #}
{% macro likeness_of_swap() -%}
    80
{%- endmacro %}


{#
    From 0 to 100, how nearly two words are one. `one` and `other` are the aliases of rows with
    `word`, `sound`, `is_common`, `is_loose` and `listed_uses`.
#}
{% macro word_likeness(one, other) -%}
    {% set a, b = one ~ '.sound', other ~ '.sound' -%}
    {% set longest = 'greatest(length(' ~ one ~ '.word), length(' ~ other ~ '.word))' -%}
    {% set shortest = 'least(length(' ~ one ~ '.word), length(' ~ other ~ '.word))' -%}
    {% set same_consonants = consonants_of(a) ~ ' = ' ~ consonants_of(b) -%}
    {% set has_common = '(' ~ one ~ '.is_common or ' ~ other ~ '.is_common)' -%}
    {% set edits = 'least(' ~ edit_distance(a, b) ~ ', '
        ~ edit_distance(one ~ '.word', other ~ '.word') ~ ')' -%}
    case
        when {{ one }}.word = {{ other }}.word then 100
        when {{ a }} = {{ b }} and {{ shortest }} > 1 then 96
        -- Maria is no slip for Mario.
        when {{ one }}.is_common and {{ other }}.is_common or {{ shortest }} = 1 then 0
        -- Nor is Karim for Kasim, where the lists have plenty of each. Ahmed is still Ahmad.
        when
            least({{ one }}.listed_uses, {{ other }}.listed_uses) >= {{ plenty_of_uses() }}
            and not {{ same_consonants }}
            then 0
        when {{ one }}.is_loose != {{ other }}.is_loose and not {{ has_common }} and {{ same_consonants }}
            then least(85, 58 + 8 * length({{ consonants_of(a) }}))
        -- Cut short by two letters or more.
        when
            (starts_with({{ a }}, {{ b }}) or starts_with({{ b }}, {{ a }}))
            and {{ longest }} > {{ shortest }} + 1 and {{ shortest }} >= 4 and not {{ has_common }}
            then if({{ shortest }} >= 6 and {{ longest }} = {{ shortest }} + 2, 75, 60)
        when abs(length({{ a }}) - length({{ b }})) > 3 then 0
        when {{ edit_distance(a, b) }} > if({{ shortest }} >= 8, 3, 2) then 0
        when {{ edits }} = 1 then case
            when {{ longest }} >= 5 then if({{ same_consonants }} and not {{ has_common }}, 90, 85)
            when {{ longest }} = 4 then if({{ same_consonants }}, 75, 68)
            else if({{ same_consonants }}, 65, 0)
        end
        when {{ shortest }} < 4 then 0
        when {{ shortest }} >= 8 and {{ edits }} = 3 then if({{ same_consonants }}, 65, 0)
        -- Two edits are left, and two letters that changed places are one slip.
        when
            {{ longest }} = {{ shortest }}
            and {{ sorted_letters(one ~ '.word') }} = {{ sorted_letters(other ~ '.word') }}
            then {{ likeness_of_swap() }}
        when {{ has_common }} then 0
        when {{ longest }} >= 9 then 72
        when {{ shortest }} >= 5 and {{ same_consonants }} then 70
        when {{ longest }} >= 7 then 60
        else 0
    end
{%- endmacro %}


{% macro is_rare_word(word) -%}
    (
        {{ word }}.weight >= 80
        and {{ word }}.listed_uses < {{ plenty_of_uses() }}
        and {{ word }}.part = 'main'
        and length({{ word }}.word) > 3
    )
{%- endmacro %}


{% macro within_two_slips(letters, other_letters) -%}
    if(
        abs(length({{ letters }}) - length({{ other_letters }})) <= 2 and length({{ letters }}) >= 10,
        {{ edit_distance(letters, other_letters) }} <= 2,
        false
    )
{%- endmacro %}


{# How many words of `other`, from this one on, `one` stands for by joining them or as initials. #}
{% macro words_spanned(one, other) -%}
    case
        when {{ one }}.sound = {{ other }}.sound_2 then 2
        when {{ one }}.sound = {{ other }}.sound_3 then 3
        when
            length({{ one }}.word) <= 3
            and {{ one }}.word >= 'A'
            and {{ one }}.word != {{ other }}.word
            and not {{ one }}.is_common
            and {{ other }}.part != 'optional'
            and starts_with({{ other }}.initials, {{ one }}.word)
            and strpos({{ other }}.sounds, ' ' || {{ one }}.sound || ' ') = 0
            and strpos({{ one }}.sounds, ' ' || {{ other }}.sound || ' ') = 0
            then length({{ one }}.word)
        else 0
    end
{%- endmacro %}


{#
    A query with `name`, `other_name`, `score` and `is_equal` for those `pairs` (a query with
    `name_id` and `other_id`) that agree. `words` and `other_words` are tables of their words.

    The score is evidence / (evidence + doubt). Evidence is the weight of the words that agree, so
    rare words bear more doubt than common ones. Doubt comes of slips, of words that one name lacks,
    and most of all of each name having a word that the other lacks. `other_evidence` is the weight
    of whatever else the two parties are known to share.
#}
{% macro score_names(pairs, words, other_words, other_evidence=0) %}
    {%- set doubt_of_extra = {'main': 30, 'trade': 15, 'minor': 8, 'suffix': 8} %}
    {%- set doubt_of_conflict = 150 %}
    with word_pairs as (
        select
            one.name,
            other.name as other_name,
            one.letters = other.letters as is_equal,
            -- Two slips can make a short word unlike itself, so the whole names are compared too.
            if(
                one.word = other.word and {{ is_rare_word('one') }} and {{ is_rare_word('other') }},
                {{ within_two_slips('one.letters', 'other.letters') }},
                false
            ) as is_nearly_equal,
            one.part as one_part,
            other.part as other_part,
            one.place_bit as one_bit,
            other.place_bit as other_bit,
            least(one.weight, other.weight) as weight,
            greatest(one.weight, other.weight) as joined_weight,
            greatest(length(one.word), length(other.word)) < 7 as is_short,
            one.sound in (other.sound_2, other.sound_3) or other.sound in (one.sound_2, one.sound_3)
                as is_joined,
            {{ words_spanned('other', 'one') }} as one_span,
            {{ words_spanned('one', 'other') }} as other_span,
            case
                when one.part = 'optional' and other.part = 'optional' then 0
                when one.sound = other.sound and one.occurrence != other.occurrence then 0
                -- A word that the other name has is no slip for another of its words.
                when one.sound != other.sound and (
                    strpos(other.sounds, ' ' || one.sound || ' ') > 0
                    or strpos(one.sounds, ' ' || other.sound || ' ') > 0
                ) then 0
                else {{ word_likeness('one', 'other') }}
            end as likeness
        from ({{ pairs }}) as pairs
        inner join {{ words }} as one on pairs.name_id = one.name_id
        inner join {{ other_words }} as other on pairs.other_id = other.name_id
    ),

    judged as (
        select
            *,
            case
                when is_joined then 'joined'
                when one_part = 'optional' and other_part = 'optional' then null
                when likeness > 0 then 'alike'
                when one_span + other_span > 0 then 'initials'
            end as fit
        from word_pairs
    ),

    totals as (
        select
            name,
            other_name,
            {{ any_true('is_equal') }} as is_equal,
            {{ any_true('is_nearly_equal') }} as is_nearly_equal,
            sum(case fit
                when 'joined' then joined_weight * 96
                when 'alike' then weight * likeness
                when 'initials' then 1000
            end) / 100 + {{ other_evidence }} as evidence,
            sum(case fit when 'joined' then 4 when 'alike' then 100 - likeness when 'initials' then 15 end)
                as slips,
            {%- for side in ['one', 'other'] %}
            {%- for part in doubt_of_extra %}
            bit_count(
                bit_or(if({{ side }}_part = '{{ part }}', {{ side }}_bit, 0)) & ~bit_or(case
                    when fit is null then 0
                    when fit = 'alike' then {{ side }}_bit
                    else {{ side }}_bit * ((1 << greatest({{ side }}_span, 1)) - 1)
                end)
            ) as {{ side }}_{{ part }},
            {%- endfor %}
            {%- endfor %}
            countif(fit = 'alike' and is_short and likeness not in (100, 96, {{ likeness_of_swap() }}))
                as short_misspellings,
            countif(fit in ('joined', 'alike')) as shared_words
        from judged
        group by name, other_name
    ),

    doubted as (
        select
            *,
            slips
            {%- for part, doubt in doubt_of_extra.items() %}
            + {{ doubt }} * cast(one_{{ part }} + other_{{ part }} as int64)
            {%- endfor %}
            -- One word does not stand for a name of several.
            + if(shared_words = 1 and one_main + other_main > 0, {{ doubt_of_conflict }}, 0)
            -- A short word is one letter from many others, which counts when nothing else agrees.
            + if(shared_words = 1 and short_misspellings = 1, 2 * slips, 0)
            + {{ doubt_of_conflict }} * cast(least(
                one_main + one_trade + one_minor, other_main + other_trade + other_minor
            ) as int64) as doubt
        from totals
        where is_equal or shared_words > 0
    )

    select * from (
        select
            name,
            other_name,
            is_equal,
            if(is_equal, 100, greatest(
                if(is_nearly_equal, 72, 0), least(99, floor(100 * evidence / (evidence + doubt)))
            )) / 100 as score
        from doubted
    )
    where score >= {{ least_name_score() }}
{% endmacro %}


{# A query with `name`, `other_name` and `score` for those pairs of the query `pairs` that agree. #}
{% macro compare_names(pairs) %}
    with compared as ({{ pairs }}),

    compared_words as (
        select *, 0 as listed_uses
        from ({{ words_of_names(
            'select if(side = 1, name, other_name) as name from ('
            ~ row_per_number('compared', 1, 2, 'side') ~ ')'
        ) }})
    )

    select name, other_name, score
    from ({{ score_names(
        'select distinct ' ~ text_hash('name') ~ ' as name_id, '
        ~ text_hash('other_name') ~ ' as other_id from compared',
        'compared_words',
        'compared_words',
        other_evidence=100
    ) }})
{% endmacro %}
