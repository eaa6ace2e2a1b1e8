{#
    A query with `name` and `latin`, its spelling in upper-case ASCII, for each distinct `name` of
    the query `names`.
#}
{% macro in_latin_letters(names) %}
    with unaccented as (
        select
            name,
            if(
                {{ regexp_contains('name', '[^ -~]') }},
                {{ strip_accents(regexp_replace_all('name', '[‘’´ʹ-ʿ]', '')) }},
                name
            ) as latin
        from (select distinct name from ({{ names }}) where name is not null)
    ),

    other_scripts as (
        select name, {{ regexp_groups(regexp_replace_all('name', '[‘’´]', ''), '(?s)(.)') }} as letters
        from unaccented
        where {{ regexp_contains('latin', '[^ -~]') }}
    ),

    letters as (
        select name, place, {{ array_item('letters', 'place') }} as letter
        from ({{ row_per_number('other_scripts', 0, 'array_length(letters) - 1', 'place') }})
    ),

    blocks as (
        select first_code, split(spellings, '|') as spellings
        from {{ ref('transliterations') }}
    ),

    spellings as (
        select first_code + place as code, {{ array_item('spellings', 'place') }} as spelling
        from ({{ row_per_number('blocks', 0, 'array_length(spellings) - 1', 'place') }})
    )

    select name, upper(latin) as latin
    from unaccented
    where not {{ regexp_contains('latin', '[^ -~]') }}

    union all

    select
        letters.name,
        upper(string_agg(
            coalesce(spellings.spelling, if(unicode(letters.letter) < 128, letters.letter, ' ')), ''
            order by letters.place
        )) as latin
    from letters
    left join spellings on unicode(letters.letter) = spellings.code
    group by letters.name
{% endmacro %}


{# Upper-case ASCII as words between single spaces, without tax numbers or punctuation. #}
{% macro without_punctuation(latin) -%}
    {% set tax_number = '[0-9*]{2,3}[.]?[0-9]{3}[.]?[0-9]{3}(?:/?[0-9]{4})?(?:-?[0-9*]{2})?' -%}
    {% set letters = namespace(text=regexp_replace_all(latin, "['`]|([0-9])(?:ST|ND|RD|TH)\\b", '\\1')) -%}
    {#- Between letters, these digits are letters misread. -#}
    {% for digit, letter in [(0, 'O'), (1, 'I'), (5, 'S')] -%}
        {% set letters.text = regexp_replace_all(
            letters.text, '([A-Z])' ~ digit ~ '([A-Z])', '\\1' ~ letter ~ '\\2'
        ) -%}
    {% endfor -%}
    case
        when {{ regexp_contains(latin, '^[A-Z]+( [A-Z]+)*$') }} then {{ latin }}
        else trim({{ regexp_replace_all(
            letters.text, '(?:' ~ tax_number ~ '|[^A-Z0-9])+', ' '
        ) }})
    end
{%- endmacro %}


{# Plain words without the legal forms of several words, and with `A B C` as `ABC`. #}
{% macro comparable_words(words) -%}
    {% set phrases = [
        '(?:(?:OPEN|CLOSED|PUBLIC|PRIVATE) )?J[A-Z]{2,3}T STOCK(?: COMPANY| CO)?',
        '(?:COMPANY WITH )?LIMITED LIABILITY(?: COMPANY| PARTNERSHIP)?',
        'PUBLIC LIMITED COMPANY', 'LIMITED PARTNERSHIP', 'FREE ZONE (?:COMPANY|ESTABLISHMENT)',
        'SOCIE[DT]A[A-Z]* (?:ANONIMA|LIMITADA|SIMPLES|UNIPESSOAL|PER AZIONI)',
        'SOCIE[DT][A-Z]* (?:DE|A|CU) (?:RESPONS?ABILI[A-Z]+|RASPUNDERE) LIMIT[A-Z]+',
        'SOCIETE (?:ANONYME|PAR ACTIONS SIMPLIFIEE)', 'DE CAPITAL VARIABLE', 'S DE R ?L', 'DE C ?V',
        'EMPRESA INDIVIDUAL DE RESPONSABILIDADE LIMITADA', 'EMPRESA DE PEQUENO PORTE',
        'MICRO ?EMPRESA', 'EM (?:RECUPERACAO|LIQUIDACAO)(?: JUDICIAL| EXTRAJUDICIAL)?',
        'MASSA FALIDA', 'IN LIQUIDATION',
        'GESEL[A-Z]+ MIT BESCHR[A-Z]+ HAFTUNG', 'AKTIEN ?GES[A-Z]+', 'INCORP[A-Z]*D',
        '(?:NAAMLOZE|BESLOTEN) VENNOOTSCHAP',
        '(?:(?:OTKRYTOE|ZAKRYTOE|PUBLICHNOE) )?AKT?[SC]IONERNOE OBS[A-Z]+STVO',
        'OBS[A-Z]+STVO S OGRANICHENNO[IJY] OTVETSTVENNOST[A-Z]+',
        'SPOLKA (?:AKCYJNA|Z OGRANICZONA ODPOWIEDZIALNOSCIA)', 'SP Z ?O ?O',
        '(?:ANONIM|LIMITED) SIRKETI', 'KABUSHIKI [GK]AISHA',
        '(?:S A|L L C|LIM[A-Z]{1,3}D|CORP[A-Z]{3,6}N)$', 'AND',
    ] -%}
    {% set bare = regexp_replace_all(
        regexp_replace_all(words, ' (?:' ~ phrases | join('|') ~ ')\\b', ''),
        '(?: (?:LTDA|LIMITADA|EIRELI|ME|EPP))+$',
        ''
    ) -%}
    {#- Abd al-Rahman, Abdel Rahman and Abdulrahman are one name. -#}
    {% set parted = regexp_replace_all(bare, ' ABD(?: ?(?:[AEOU]|OU)L ?| )', ' ABDUL ') -%}
    trim(replace(replace(replace(
        {{ regexp_replace_all(parted, '\\b([A-Z])\\b', '<\\1>') }}, '> <', ''), '<', ''), '>', ''
    ))
{%- endmacro %}


{#
    The rows of `table` with a column `sounds`: its column `words`, with the letters that sound
    alike, or that transliterations swap, spelt in one way, and no letter doubled.
#}
{% macro with_sounds(table, words) %}
    {%- set spellings = [
        ('PH', 'F'), ('SCH', 'S'), ('TCH', 'S'), ('CHR', 'KR'), ('CH', 'S'), ('SH', 'S'),
        ('ZH', 'J'), ('DJ', 'J'), ('KH', 'H'), ('GH', 'G'), ('TH', 'T'), ('DH', 'D'),
        ('Y', 'I'), ('J', 'I'), ('CE', 'SE'), ('CI', 'SI'), ('C', 'K'), ('Q', 'K'), ('X', 'KS'),
        ('Z', 'S'), ('W', 'V'), ('OU', 'U'), ('OO', 'U'), ('EE', 'I'),
    ] %}
    {%- for letter in 'ABDFGHIKLMNPRSTUV' %}{% do spellings.append((letter * 2, letter)) %}{% endfor %}
    with step_0 as (select *, {{ words }} as sounds from {{ table }})
    {#- Parsers refuse forty nested calls. #}
    {%- for step in spellings | batch(11) %},

    step_{{ loop.index }} as (
        select * replace (
            {{ 'replace(' * step | length }}sounds
            {%- for written, said in step %}, '{{ written }}', '{{ said }}'){% endfor %} as sounds
        )
        from step_{{ loop.index0 }}
    )
    {%- endfor %}

    select * from step_{{ spellings | batch(11) | list | length }}
{% endmacro %}


{# What is left of a sound in a script that writes no vowels. #}
{% macro consonants_of(sound) -%}
    translate({{ sound }}, 'PGAEIOUHV', 'BK')
{%- endmacro %}


{# The sound of two words written as one. #}
{% macro joined_sounds(first, second) -%}
    ({{ first }} || substr({{ second }}, if(right({{ first }}, 1) = left({{ second }}, 1), 2, 1)))
{%- endmacro %}
