{# The `word` and `column` of each row of `words`, with what the name matcher compares. #}
{% macro with_spelling_facts(words, column) %}
    select
        sounded.word,
        sounded.{{ column }},
        sounded.sounds as sound,
        coalesce(known.reads_as, known.word) as reads_as,
        length(sounded.sounds) as letters,
        {% for letter in 'ABDEFGHIKLMNOPRSTUV' -%}
            if(strpos(sounded.sounds, '{{ letter }}') > 0, {{ 2 ** loop.index0 }}, 0){{ ' +' if not loop.last }}
        {% endfor -%}
        as letter_bits,
        coalesce(known.kind in ('common', 'very_common'), false) as is_common
    from ({{ with_sounds(words, 'word') }}) as sounded
    left join {{ ref('name_words') }} as known on sounded.word = known.word
{% endmacro %}


{# The words that a name must have. #}
{% macro search_terms() %}
    with parted as (
        select {{ searched_words('written') }} as words from {cells}
    ),

    terms as (
        select distinct word, {{ telling_words('parted.words') }} as name_size
        from parted
        cross join unnest(parted.words) as word
    )

    select
        *,
        false as is_loose,
        0 as listed_uses,
        count(*) over () as term_count,
        if(word < 'A', 0, length(word)) as word_letters,
        left(sound, 2) as first_sounds,
        right(sound, 2) as last_sounds
    from ({{ with_spelling_facts('terms', 'name_size') }})
{% endmacro %}


{#
    The indexed words that each term may stand for, with a `likeness` of up to 100. Only the best
    of each are `is_sought` in the index, as every word costs a read.
#}
{% macro term_spellings() %}
    {% set most_sought = 40 %}
    with vocabulary as (
        select *, false as is_loose, 0 as listed_uses from {{ ref('search_vocabulary') }}
    ),

    near as (
        select
            terms.word as term,
            vocabulary.word,
            vocabulary.uses,
            coalesce(vocabulary.reads_as = terms.reads_as, false)
            or strpos(vocabulary.word, terms.word) > 0 as is_as_typed,
            case
                when vocabulary.word = terms.word or vocabulary.reads_as = terms.reads_as then 100
                when vocabulary.sound = terms.sound then 96
                when starts_with(vocabulary.word, terms.word) then 91
                else greatest(
                    {{ word_likeness('terms', 'vocabulary') }},
                    if(strpos(vocabulary.word, terms.word) > 0, 80, 0)
                )
            end as likeness
        from vocabulary
        cross join {terms} as terms
        where case
            when vocabulary.reads_as = terms.reads_as then true
            -- Most words lack too many of the term's letters, which is quick to tell.
            when bit_count(terms.letter_bits & ~vocabulary.letter_bits) > if(terms.letters > 7, 2, 1)
                then false
            when terms.word_letters < 3 then vocabulary.word = terms.word
            when terms.word_letters = 3
                then starts_with(vocabulary.word, terms.word) or vocabulary.sound = terms.sound
            when strpos(vocabulary.word, terms.word) > 0 then true
            when abs(vocabulary.letters - terms.letters) > 2 then false
            -- A slip or two leave one end of a word as it was.
            else starts_with(vocabulary.sound, terms.first_sounds)
                or ends_with(vocabulary.sound, terms.last_sounds)
        end
    )

    select
        *,
        row_number() over (partition by term order by likeness desc, uses desc, word) <= {{ most_sought }}
            as is_sought
    from near
    where likeness >= 60
{% endmacro %}


{#
    How each term is sought; no rows if one is in no name. A term with too many spellings is not
    `is_required` in the index: `named_subjects` checks it. Where even the rarest term is in very
    many names, only the registry's longer names up to `last_key` are read.
#}
{% macro sought_terms() %}
    {% set most_names, keys = 300000, 2 ** 48 %}
    with terms as (
        select
            term,
            sum(if(is_sought, uses, 0)) as uses,
            countif(not is_sought) = 0 as is_required
        from {spellings}
        group by term
    )

    select
        term,
        is_required,
        cast(1 as int64) << row_number() over (order by term) as term_bit,
        row_number() over rarest_first = 1 as is_rarest,
        first_value(uses) over rarest_first > {{ most_names }} as is_sampled,
        cast({{ keys }} * least({{ most_names }} / first_value(uses) over rarest_first, 1) as int64)
            as last_key
    from terms
    where (select count(*) from terms) = (select max(typed.term_count) from {terms} as typed)
    window rarest_first as (order by not is_required, uses, term)
{% endmacro %}


{% macro sought_spellings() %}
    select
        spellings.word,
        spellings.likeness,
        terms.term_bit,
        if(terms.is_rarest, spellings.word, null) as rarest_word
    from {spellings} as spellings
    inner join {sought_terms} as terms on spellings.term = terms.term
    where spellings.is_sought
{% endmacro %}


{# The best subjects that have every term, judged by the index alone. #}
{% macro likely_subjects() %}
    {% set is_read = '(weight > 0 or name_size <= {each_name_size_in_terms} or subject_key <= {each_last_key_in_sought_terms})' %}
    with candidates as (
        select * from ({{ indexed_under('{each_word_in_sought_spellings}') }})
        where {{ is_read }} and subject_key in (
            select subject_key from ({{ indexed_under('{each_rarest_word_in_sought_spellings}') }})
            where {{ is_read }}
        )
    ),

    names as (
        select
            subject_key,
            name_size,
            bit_or(term_bit) as term_bits,
            min(likeness) as likeness,
            max(weight) as weight
        from candidates
        inner join {sought_spellings} as spellings on candidates.word = spellings.word
        group by subject_key, name_size
    ),

    needed as (
        select
            bit_or(term_bit) as all_bits,
            bit_or(if(is_required or is_rarest, term_bit, 0)) as required_bits
        from {sought_terms}
    )

    select names.subject_key
    from names
    cross join needed
    where (names.term_bits & needed.required_bits) = needed.required_bits
    order by
        names.term_bits = needed.all_bits desc,
        names.likeness desc,
        names.name_size = {each_name_size_in_terms} desc,
        names.weight desc,
        names.name_size,
        names.subject_key
    limit {most_read}
{% endmacro %}


{# Each subject that was read and has every term in one name, with the name that fits best. #}
{% macro named_subjects() %}
    with names as (
        select distinct id, name, name_kind from {found_names} where name is not null
    ),

    parted as (
        select *, {{ searched_words('name') }} as words from names
    ),

    by_term as (
        select
            parted.id,
            parted.name,
            parted.name_kind,
            spellings.term,
            max({{ telling_words('parted.words') }}) as name_size,
            max(spellings.likeness) as likeness,
            {{ any_true('spellings.is_as_typed') }} as is_as_typed
        from parted
        cross join unnest(parted.words) as one_word
        inner join {spellings} as spellings on one_word = spellings.word
        group by parted.id, parted.name, parted.name_kind, spellings.term
    ),

    by_name as (
        select
            id,
            name,
            name_kind,
            min(likeness) as likeness,
            sum(likeness) as total_likeness,
            countif(not is_as_typed) = 0 as is_as_typed,
            max(name_size) as name_size,
            max(name_size) = {each_name_size_in_terms} as is_whole,
            {{ party_name_key('name') }} = (select {{ party_name_key('written') }} from {cells}) as is_equal
        from by_term
        group by id, name, name_kind
        having count(*) = (select max(terms.term_count) from {terms} as terms)
    )

    select * from by_name
    qualify row_number() over (
        partition by id
        order by likeness desc, total_likeness desc, name_kind = 'description', is_equal desc, name_size, name
    ) = 1
{% endmacro %}


{# Stands for `named_subjects` where only numbers are looked for. #}
{% macro no_named_subjects() %}
    select
        cast(null as string) as id, '' as name, '' as name_kind, 0 as likeness, 0 as total_likeness,
        0 as name_size, false as is_as_typed, false as is_whole, false as is_equal
{% endmacro %}


{# What `find` gives, with each row's `place` from the best. `named` is a table like `named_subjects`. #}
{% macro search_results(named) %}
    select
        subjects.*,
        if(named.name_kind = 'description', null, nullif(named.name, subjects.name)) as matched_name,
        case
            when numbered.is_mask then 'six_digits'
            when numbered.precedence = 4 then 'owners_number'
            when numbered.precedence is not null then 'number'
            when named.name_kind = 'description' then 'description'
            when not named.is_as_typed then 'similar_name'
            when named.likeness = 100 and named.is_whole then 'name'
            else 'part_of_name'
        end as match_kind,
        numbered.precedence,
        row_number() over (
            order by
                numbered.precedence nulls last,
                named.likeness desc,
                named.total_likeness desc,
                named.is_whole desc,
                subjects.permits desc nulls last,
                subjects.lists is null,
                named.is_equal desc,
                named.name_size,
                subjects.name,
                subjects.ref
        ) as place
    from {found_subjects} as subjects
    left join {numbered} as numbered on {{ subject_key('subjects.ref') }} = numbered.subject_key
    left join {{ named }} as named on subjects.ref = named.id
    where numbered.subject_key is not null or named.id is not null
{% endmacro %}


{# Whether subjects may fit that were not read. #}
{% macro has_unread_subjects() %}
    select
        (select count(*) from {chosen}) >= {most_read}
        or countif(is_rarest and (is_sampled or not is_required)) > 0 as has_unread,
        exists (select 1 from {terms}) as has_terms
    from {sought_terms}
{% endmacro %}


{# What a search can find, and whether each is loaded. Some states' permits give only codes. #}
{% macro searched_data() %}
    select 'registry' as data, is_loaded from {{ ref('registry_coverage') }}
    union all
    select 'permits', count(*) > 0 from {{ ref('parties') }}
    union all
    select 'names_in_permits', exists (select 1 from {{ ref('parties') }} where coalesce(name, farmer) is not null)
    union all
    select 'sif', count(*) > 0 from {{ ref('slaughterhouses') }}
    union all
    select 'car', count(*) > 0 from {{ ref('geo_properties') }}
    union all
    select 'list:' || list, is_loaded from {{ ref('screened_lists') }}
{% endmacro %}
