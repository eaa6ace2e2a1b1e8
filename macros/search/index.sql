{# The number by which a subject's names are stored. Unlike `text_hash`, no upgrade changes it. #}
{% macro subject_key(id) -%}
    cast('0x' || substr({{ md5_hex(id) }}, 1, 12) as int64)
{%- endmacro %}


{# A name's words as an array, without accents, tax numbers, particles and legal forms. #}
{% macro searched_words(name) -%}
    {% set plain = with_gaps_as_spaces(regexp_replace_all(
        'upper(' ~ strip_accents(name) ~ ')', "['’´`]|[0-9][-0-9./]{5,}|\\bS[./ ]+A\\b", ''
    )) -%}
    {#- Checking costs far less than cleaning, and most of the registry's names are clean. -#}
    {% set words = 'if(' ~ regexp_contains(name, '^[A-Z ]*[B-Z ][A-Z]$|^[A-Z ]*[A-Z]A$') ~ ', '
        ~ name ~ ', ' ~ plain ~ ')' -%}
    {{ array_where(
        'split(' ~ words ~ ", ' ')",
        "item not in ('', 'DE', 'DA', 'DO', 'DAS', 'DOS', 'E', 'LTDA', 'EIRELI', 'ME', 'EPP')"
    ) }}
{%- endmacro %}


{# How many of the words tell one name from another. People leave out `Fazenda`. #}
{% macro telling_words(words) -%}
    array_length({{ array_except(words, ['FAZENDA', 'FAZ', 'SITIO', 'SA']) }})
{%- endmacro %}


{# The word under which a masked CPF is found. Only numbers' words begin with `#`. #}
{% macro mask_word(masked_cpf) -%}
    '#MASK' || substr({{ masked_cpf }}, 4, 6)
{%- endmacro %}


{#
    A row for each word and number of each name in the table `names`, stored in the words' order.
    `name_size` and `weight` let a search rank subjects before it reads their names.
#}
{% macro word_index(names, weight) %}
    with parted as (
        select
            subject_key,
            {{ weight }} as weight,
            {{ searched_words('name') }} as words
        from {{ names }}
        -- A company is found by its own name, not by that of each of its stakes.
        where name is not null and not (name_kind = 'stake' and subject_type = 'company')
    ),

    sized as (
        select *, {{ telling_words('words') }} as name_size from parted
    ),

    numbered as (
        select subject_key, split(numbers, ' ') as words from {{ names }} where numbers != ''
    )

    select * from (
        select {{ array_item('words', 'place') }} as word, subject_key, name_size, weight
        from ({{ row_per_number('sized', 0, 'array_length(words) - 1', 'place') }})

        union all

        select {{ array_item('words', 'place') }} as word, subject_key, 0 as name_size, 0 as weight
        from ({{ row_per_number('numbered', 0, 'array_length(words) - 1', 'place') }})
    )
    {{ looked_up_by('word') }}
{% endmacro %}


{# The rows of both word indexes whose word is among `words`, a list of constants. #}
{% macro indexed_under(words) %}
    select * from {{ ref('registry_words') }} where word in ({{ words }})
    union all
    select * from {{ ref('subject_words') }} where word in ({{ words }})
{% endmacro %}


{# By the first test DuckDB skips blocks. The second is a join, which stays quick with thousands of keys. #}
{% macro has_key_among(keys) -%}
    subject_key in ({{ keys }}) and subject_key in (select wanted from unnest([{{ keys }}]) as wanted)
{%- endmacro %}


{# The names of the subjects whose keys are among `keys`, a list of constants. #}
{% macro names_under(keys) %}
    select * from {{ ref('subject_names') }} where {{ has_key_among(keys) }}
    {{ union_by_name() }}
    select * from {{ ref('registry_names') }} where {{ has_key_among(keys) }}
{% endmacro %}


{# The registry's companies with these keys. `companies.companies` would be read whole. #}
{% macro companies_under(keys) %}
    select id as cnpj_root, name, tax_number, status, legal_nature_code, activity
    from {{ ref('registry_names') }}
    where {{ has_key_among(keys) }} and name_kind = 'registered'
{% endmacro %}


{# Ends a query of names with the one that each subject goes by. #}
{% macro one_name_each() -%}
    qualify row_number() over (
        partition by id
        order by
            case name_kind
                when 'registered' then 1 when 'holding' then 1 when 'permits' then 2
                when 'person' then 3 when 'listed' then 4 when 'stake' then 5 else 6
            end,
            name is null,
            permits desc nulls last,
            name,
            geocode nulls last,
            source
    ) = 1
{%- endmacro %}


{# A masked CPF as the commands show any other. #}
{% macro shown_number(number) -%}
    {{ regexp_replace_all(number, '^[*xX]{3}([0-9]{3})([0-9]{3})[*xX]{2}$', '***.\\1.\\2-**') }}
{%- endmacro %}


{#
    A row for each subject in `names`, with what tells it from its namesakes. `companies` has the
    names of the companies in which they have a stake.
#}
{% macro described_subjects(names, companies) %}
    with usual as (
        select * from {{ names }} {{ one_name_each() }}
    ),

    facts as (
        select
            id,
            min(tax_number) as tax_number,
            min(geocode) as geocode,
            min(activity) as activity,
            max(permits) as permits,
            min(stake_in) as stake_in,
            count(distinct stake_in) as companies,
            string_agg(
                distinct if(name_kind = 'listed', source, null), ', '
                order by if(name_kind = 'listed', source, null)
            ) as lists
        from {{ names }}
        group by id
    )

    select
        usual.id as ref,
        case
            when usual.subject_type in ('farm', 'gathering') then 'farm'
            when usual.subject_type in ('plant', 'port') then 'plant'
            when usual.subject_type = 'property' then 'property'
            else 'party'
        end as kind,
        usual.subject_type as type,
        usual.name,
        {{ shown_number(
            "coalesce(usual.tax_number, facts.tax_number, if(usual.subject_type in ('person', 'company'), usual.id, null))"
        ) }} as tax_number,
        usual.code,
        usual.sif_number,
        usual.owner_name,
        usual.owner_id as owner_ref,
        places.geocode,
        places.name as city,
        places.state,
        facts.activity,
        usual.status,
        companies.name as partner_of,
        facts.stake_in as partner_of_ref,
        facts.companies,
        facts.permits,
        facts.lists,
        usual.source,
        usual.source_date
    from usual
    inner join facts on usual.id = facts.id
    left join {{ companies }} as companies on facts.stake_in = companies.cnpj_root
    left join {{ ref('municipalities') }} as places
        on coalesce(usual.geocode, facts.geocode) = places.geocode
{% endmacro %}


{#
    The stages that end in `PREFIX_subjects`: the subjects whose `subject_key` is in the stage
    `keys`, described. `more_names` is a query with names that no index has.
#}
{% macro describing_stages(prefix, keys, more_names=none) %}
    {% set names = names_under('{each_subject_key_in_' ~ keys ~ '}') %}
    {% set stakes %}
        select {{ subject_key('min(stake_in)') }} as subject_key
        from {{ '{' ~ prefix ~ '_names}' }}
        group by id
    {% endset %}
    {% set companies = companies_under('{each_subject_key_in_' ~ prefix ~ '_stakes}') %}
    {{ return({
        prefix ~ '_names': names ~ (union_by_name() ~ ' (' ~ more_names ~ ')' if more_names else ''),
        prefix ~ '_stakes': stakes,
        prefix ~ '_subjects': described_subjects('{' ~ prefix ~ '_names}', '(' ~ companies ~ ')'),
    }) }}
{% endmacro %}
