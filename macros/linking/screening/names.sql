{# Whether a name bears the marks of having been saved in one encoding and read in another. #}
{% macro is_garbled(name) -%}
    {% set symbols = '[\\x{80}-\\x{9F}€‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥¦¨¬¯±µ¶¸¼½¾×÷√∫≠\\x{2500}-\\x{25FF}]' -%}
    {{ regexp_contains(name, [
        '\\x{FFFD}|[?]{2}|\\pL[?]|[?]\\pL',
        '\\pL' ~ symbols ~ '|' ~ symbols ~ '\\pL|\\pL[©®™§…•“”]\\pL|\\p{Ll}—\\p{Ll}',
        '[ÃÂÄÅÐÑØÙ][\\x{A1}-\\x{BF}ŒœžŸ‘’“”•–—™…]|Ã[Šš]',
        '\\p{Ll}[ÆÇŽÌ](?:\\p{Ll}|\\PL|$)|[A-Z]ÌO|[A-Z]{2}[çèêîïòœ][A-Z]',
        '&(?:#x?[0-9A-Fa-f]+|[A-Za-z](?:acute|grave|circ|tilde|uml|cedil));',
        '[%=]C3[%=][89AB]|\\\\u00|\\\\x[cC]3',
    ] | join('|')) }}
{%- endmacro %}


{# Each name that a subject is given. A cell that may list several also stands for each of them. #}
{% macro screening_given_names() %}
    {% set labelled_number = '(?i:\\b(?:cpf|cnpj)[ /:.º°nmf]*)*' ~ tax_number_in_text() %}
    {% set between_names = '[|]| (?i:[-–—/]|t/a|d/?b/?a|[af][./]?k[./]?a[.]?) ' %}
    with texts as (
        select subject_id, relation, written
        from {cells}
        where
            column_kind = 'name'
            or column_kind in ('cpf', 'cnpj', 'id') and {{ is_compound_id('written') }}

        union distinct

        -- It may be a name in the wrong column.
        select subject_id, 'self' as relation, written from {ids} where doubt = 'invalid_id'
    ),

    bare as (
        select
            *,
            {{ is_garbled('written') }} as is_garbled,
            {{ regexp_replace_all(
                regexp_replace_all('written', labelled_number, ' '), '[(] *[)]|^[- –:,;]+|[- –:,;]+$', ''
            ) }} as name
        from texts
    ),

    listed as (
        select
            *,
            if(
                relation = 'self',
                {{ regexp_replace_all('name', between_names, ';') }},
                {{ regexp_replace_all('name', between_names ~ '|[,/]| (?:e|E|and|&) ', ';') }}
            ) as parts
        from bare
    ),

    spellings as (
        select subject_id, written, is_garbled, name from bare

        union distinct

        select subject_id, written, is_garbled, trim(part) as name
        from listed
        cross join unnest(split(parts, ';')) as part
        where parts like '%;%' and (trim(part) like '% %' or name like '%;%')

        union distinct

        -- The letters that are left of a garbled name may still find it.
        select subject_id, written, is_garbled, {{ regexp_replace_all('name', '[^ -~]|[?]', '') }}
        from bare
        where is_garbled
    )

    select
        subject_id,
        substr(name, 1, 300) as name,
        {{ party_name_key('name') }} as name_key,
        case
            when is_garbled then 'garbled_name'
            when length(written) > 2000 or length(name) > 300 and name not like '%;%'
                then 'cell_too_long'
        end as doubt
    from spellings
    where is_garbled or {{ regexp_contains('name', '\\pL.*\\pL.*\\pL|\\p{Han}.*\\p{Han}') }}
{% endmacro %}


{# The names that the registry, the permits and the lists have for each subject's number. #}
{% macro screening_known_names() %}
    select ids.subject_id, known.name, known.name_key, false as is_trade_name
    from {ids} as ids
    inner join {{ ref('party_names') }} as known on ids.party = known.party
    where known.name_key is not null

    union distinct

    select
        ids.subject_id,
        known.trade_name as name,
        {{ party_name_key('known.trade_name') }} as name_key,
        true as is_trade_name
    from {ids} as ids
    inner join {{ ref('establishments') }} as known on ids.party = known.cnpj_root
    where known.trade_name is not null
{% endmacro %}


{# The entries with the six digits of a subject's CPF, where one of the two numbers is masked. #}
{% macro screening_same_masks() %}
    with names as (
        select subject_id, name, name_key from {given_names}
        union distinct
        select subject_id, name, name_key from {known_names} where not is_trade_name
    )

    select
        ids.subject_id,
        listings.entry_key,
        names.name,
        names.name_key,
        listings.name as listed_name,
        listings.name_key as listed_key
    from {ids} as ids
    inner join {{ ref('listings') }} as listings on ids.masked_cpf = listings.masked_cpf
    left join names on ids.subject_id = names.subject_id
    where ids.party is null or listings.cpf is null
{% endmacro %}


{% macro screening_name_pairs() %}
    select given.name, known.name as other_name
    from {given_names} as given
    inner join {known_names} as known on given.subject_id = known.subject_id
    where given.name_key != known.name_key

    union distinct

    select name, listed_name as other_name from {same_masks} where name_key != listed_key
{% endmacro %}


{% macro screening_agreeing_names() %}
    {{ compare_names('select name, other_name from {name_pairs}') }}
{% endmacro %}


{# A subject's names, given or known. `fits_number` is null where the number has no known name. #}
{% macro screening_names() %}
    select
        given.subject_id,
        given.name,
        true as is_given,
        {{ any_true(
            'if(known.name is null, null, given.name_key = known.name_key or agreeing.name is not null)'
        ) }} as fits_number
    from {given_names} as given
    left join {known_names} as known on given.subject_id = known.subject_id
    left join {agreeing_names} as agreeing
        on given.name = agreeing.name and known.name = agreeing.other_name
    group by given.subject_id, given.name

    union all

    select subject_id, name, false as is_given, true as fits_number
    from {known_names}
    where not is_trade_name
{% endmacro %}


{# What the name matcher is asked. A linked partner is there so that its hit has a score. #}
{% macro screening_sought_names() %}
    select name from {names}
    union distinct
    select owner_name as name from {linked} where link_tier = 'candidate' and owner_name is not null
{% endmacro %}
