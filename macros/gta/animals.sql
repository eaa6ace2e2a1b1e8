{# Each distinct `animals_text` as its strata: a row per label, in the source's order. #}
{% macro animal_strata(parsed) %}
    {{ tag_for_vintages() }}
    with written_strata as ({{ split_strata(parsed) }}),

    labels as ({{ read_animal_labels('written_strata') }}),

    counted as (select *, {{ parse_count('amount_text') }} as amount from written_strata),

    livestock as (
        -- A label need not name its species, so the few large herds look up their permits'.
        select animals_text, min(species) as species
        from {{ parsed }}
        where
            animals_text in (
                select animals_text from counted where {{ is_too_many('amount', "'BOVINO'") }}
            )
        group by animals_text
    ),

    judged as (
        select
            counted.*,
            case
                when amount is not null
                    then {{ is_too_many(
                        'amount', "concat(coalesce(species, ''), ' ', coalesce(label, ''))"
                    ) }}
                else {{ is_negative('amount_text') }} or {{ regexp_contains('amount_text', '[0-9]{16}') }}
            end as is_impossible
        from counted
        left join livestock on counted.animals_text = livestock.animals_text
    )

    select
        judged.animals_text,
        judged.stratum_number,
        coalesce(labels.description, judged.label) as description,
        labels.sex,
        labels.lower_age,
        labels.upper_age,
        if(judged.is_impossible, null, judged.amount) as amount_sent,
        if(judged.is_impossible, judged.amount_text, null) as impossible_amount,
        labels.description is not null as is_known
    from judged
    left join labels on judged.label = labels.label
{% endmacro %}


{% macro split_strata(parsed) %}
    {% set unit = ' ?(?:m[eê]s(?:es)?|anos?|dias?|semanas?|kg|m)\\b' %}
    {% set age_patterns = [
        '[0-9]+(?:' ~ unit ~ ')? ?(?:[aà]|at[eé]) ?[0-9]+',
        '[0-9]+ ?[-/e] ?[0-9]+' ~ unit,
        '[0-9]+-[0-9]+',
        '(?:\\b(?:acima|mais|maior(?:es)?|superior|at[eé]|menos|menor(?:es)?|abaixo)|[<>+])'
        ~ ' *(?:de |que |a )? *[0-9]+',
        '[0-9]+' ~ unit,
    ] %}
    {% set count = '[0-9]+(?:[.,][0-9]{3})*(?:[.,]0+)?' %}

    with texts as (
        select
            animals_text,
            {{ regexp_replace_all(trim_blanks('animals_text'), '\\p{Z}', ' ') }} as trimmed
        from (select distinct animals_text from {{ parsed }})
    ),

    listed as (
        select
            animals_text,
            item_position + 1 as stratum_number,
            {{ json_fields('item', ['descricao', 'quantidade', 'DESCRIPTION', 'AMOUNT_SENT']) }}
                as field
        from texts
        cross join {{ unnest_in_order(json_items('trimmed'), 'item') }}
        where trimmed like '[%'
    ),

    marked as (
        -- With the ages in brackets, the last number before the next word is a count.
        select
            animals_text,
            trimmed,
            {{ regexp_replace_all('trimmed', '(?i)(' ~ age_patterns | join('|') ~ ')', '⟦\\1⟧') }}
                as marked_text
        from texts
        where trimmed != '' and trimmed not like '[%'
    ),

    pieces as (
        select animals_text, piece, piece_position + 1 as stratum_number
        from marked
        cross join {{ unnest_in_order(regexp_groups(
            'marked_text', '((?:⟦[^⟧]*⟧|[^0-9⟦])+(?:' ~ count ~ '(?: +' ~ count ~ ')*)?)'
        ), 'piece') }}
        where
            not {{ regexp_contains('marked_text', '^[0-9]') }}
            and {{ regexp_contains('piece', '[\\pL0-9]') }}
    ),

    split_pieces as (
        select
            piece,
            {{ regexp_replace_all(
                'piece', '^[\\s,;|:.)/-]+|[⟦⟧]|[\\s,;|:=(-]*(?:' ~ count ~ ')?$', ''
            ) }} as label,
            -- `: -5` is negative, while the dashes of `MESES - 5` and `MESES-5` only separate.
            coalesce(
                {{ regexp_group('piece', '[\\s:=(](-' ~ count ~ ')$') }},
                {{ regexp_group('piece', '(' ~ count ~ ')$') }}
            ) as amount_text
        from (select distinct piece from pieces)
    )

    select
        animals_text,
        stratum_number,
        {{ trim_blanks('coalesce(field.descricao, field.DESCRIPTION)') }} as label,
        coalesce(field.quantidade, field.AMOUNT_SENT) as amount_text
    from listed

    union all

    select animals_text, stratum_number, label, amount_text
    from pieces
    inner join split_pieces on pieces.piece = split_pieces.piece

    union all

    -- A count before its label, or a broken list: splitting would give labels the wrong counts.
    select animals_text, 1, trimmed, null
    from texts
    where
        animals_text in (
            select animals_text from marked where {{ regexp_contains('marked_text', '^[0-9]') }}
        )
        or (
            {{ regexp_contains('trimmed', '^\\[\\s*[^\\s\\]]') }}
            and animals_text not in (select animals_text from listed)
        )
{% endmacro %}


{# Sex and ages per distinct label. `description` is null unless every word was understood. #}
{% macro read_animal_labels(strata) %}
    {% set unit = '(?: ?(?:MESES|MES|M|ANOS?)\\b)?' %}
    {% set over = '\\b(?:ACIMA|MAIS|MAIOR|MAIORES|SUPERIOR)(?: DE| QUE| A)? ?' %}
    {% set under = '\\b(?:MENOS|MENOR|MENORES|ABAIXO)(?: DE| QUE)? ?' %}
    {% set number = '[0-9]{1,3}' %}
    {% set age = '(?:\\b' ~ number ~ unit ~ '(?: ?(?:A|ATE|E) ?| )|' ~ over ~ '|' ~ under ~ '|\\bATE ?)'
        ~ number ~ '(?: ?(?:MESES|MES|M|ANOS?))?\\b' %}

    with written as (
        select
            label,
            {{ name_key(
                "replace(" ~ regexp_replace_all('label', '[>+] *([0-9])', ' ACIMA \\1')
                ~ ", '<', ' MENOS ')"
            ) }} as words
        from (select distinct label from {{ strata }})
    ),

    classes as (
        select ' ' || {{ name_key('words') }} || ' ' as class_words, animal_class
        from {{ ref('gta_animal_classes') }}

        union all

        select ' ', null
    ),

    keyed as (
        select
            label,
            animal_class,
            trim(replace(' ' || words || ' ', class_words, ' ')) as words
        from written
        cross join classes
        where strpos(' ' || coalesce(written.words, '') || ' ', class_words) > 0
        qualify row_number() over (partition by label order by length(class_words) desc, class_words) = 1
    ),

    aged as (
        select
            label,
            animal_class,
            {{ regexp_replace_all('words', age, '') }} as other_words,
            -- Two ages are no age, and days or kilos are not months.
            if(
                array_length({{ regexp_groups('words', '(' ~ age ~ ')') }}) = 1
                and not {{ regexp_contains('words', '\\b(?:DIAS?|SEMANAS?|KG)\\b|MES.*ANO') }},
                {{ regexp_group('words', '(' ~ age ~ ')') }},
                null
            ) as age,
            {{ regexp_contains('words', age) }} as has_age
        from keyed
    ),

    age_numbers as (
        select
            *,
            if(age like '%ANO%', 12, 1) * {{ leading_number('age') }} as first_number,
            if(age like '%ANO%', 12, 1)
            * cast({{ regexp_group('age', '([0-9]+)[^0-9]*$') }} as int64) as last_number
        from aged
    ),

    ages as (
        select
            label,
            animal_class,
            has_age and age is null as has_unread_age,
            case
                when {{ regexp_contains('age', over) }} then first_number + 1
                when {{ regexp_contains('age', '^[0-9]') }} then first_number
                when age is not null then 0
            end as lower_age,
            case
                when {{ regexp_contains('age', over) }} then null
                when {{ regexp_contains('age', under) }} then last_number - 1
                else last_number
            end as upper_age
        from age_numbers
    ),

    meanings as (
        select
            label,
            if(count(distinct known.species) = 1, max(known.species), null) as species,
            if(count(distinct known.sex) = 1, max(known.sex), null) as sex,
            countif(known.word is null) = 0
            and count(distinct known.species) <= 1
            and count(distinct known.sex) <= 1 as is_understood
        from aged
        cross join unnest({{ regexp_groups('other_words', '([^ ]+)') }}) as label_word
        left join (
            select {{ name_key('word') }} as word, species, sex from {{ ref('gta_animal_words') }}
        ) as known on label_word = known.word
        group by label
    )

    select
        ages.label,
        meanings.sex,
        ages.lower_age,
        ages.upper_age,
        if(
            coalesce(meanings.is_understood, true) and not ages.has_unread_age,
            nullif(array_to_string(
                [
                    meanings.species,
                    case meanings.sex when 'MALE' then 'MACHO' when 'FEMALE' then 'FEMEA' end,
                    if(
                        ages.upper_age is null,
                        'ACIMA DE ' || cast(ages.lower_age - 1 as string),
                        cast(ages.lower_age as string) || ' A ' || cast(ages.upper_age as string)
                    ) || ' MESES',
                    ages.animal_class
                ],
                ' '
            ), ''),
            null
        ) as description
    from ages
    left join meanings on ages.label = meanings.label
{% endmacro %}
