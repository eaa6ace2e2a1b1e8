{# The typed text, without a label such as `CNPJ:` in front. #}
{% macro typed_text() %}
    select
        written,
        {{ regexp_replace_all('written', '(?i)^(?:cpf|cnpj|car)\\b[ /:.º°nmf]*', '') }} as unlabelled
    from {cells}
{% endmacro %}


{% macro typed_tax_numbers() %}
    {% set spellings %}
        select unlabelled as spelling from {typed}
        union all
        select lpad({{ regexp_group(strip_tax_number('unlabelled'), '^([0-9]{1,13})$') }}, 14, '0') from {typed}
        union all
        select number from {typed} as typed
        cross join unnest({{ regexp_groups('typed.written', tax_number_in_text()) }}) as number
        where {{ regexp_contains('typed.written', '\\pL{3} | \\pL{3}') }}
    {% endset %}
    {{ tax_numbers(spellings) }}
{% endmacro %}


{#
    Each way to read the text as a number: a subject's `id`, or a `word` of the index. `precedence`
    is 1 for an id in full, 2 for a code, 3 where digits are lost or hidden, 4 for what an id owns.
    `type` is set where the number's form proves what it is.
#}
{% macro typed_readings() %}
    with typed as (
        select *, upper({{ strip_tax_number('unlabelled') }}) as bare from {typed}
    ),

    ids as (
        select written as id, cast(null as string) as type, 1 as precedence from typed

        union all

        select lower(written), null, 1 from typed

        union all

        select {{ car_code('unlabelled') }}, 'property', 1 from typed
        where {{ is_federal_car_code(car_code('unlabelled')) }}

        union all

        select
            coalesce(numbers.cnpj_root, numbers.tax_number),
            if(numbers.kind = 'cpf', 'person', 'company'),
            if(strpos(typed.bare, upper(numbers.tax_number)) > 0, 1, 3)
        from {typed_numbers} as numbers
        cross join typed
        where
            numbers.kind in ('cpf', 'masked_cnpj')
            -- One CPF or code in a hundred passes for a CNPJ without its zeros, but seldom for a likely branch.
            or (numbers.kind = 'cnpj' and (length(typed.bare) > 11 or numbers.tax_number like '%00____'))

        union all

        select lpad(bare, 8, '0'), null, if(length(bare) = 8, 1, 3) from typed
        where {{ regexp_contains('bare', '^[0-9]{6,7}$|^[0-9A-Z]{8}$') }}
    ),

    words as (
        select '#SIF' || {{ regexp_group('bare', '^(?:SIFN?)?0*([0-9]{1,5})$') }} as word, 2 as precedence
        from typed

        union all

        select '#CODE' || ltrim(bare, '0'), 2 from typed

        union all

        select {{ mask_word('tax_number') }}, 3 from {typed_numbers} where kind = 'masked_cpf'

        union all

        select '#MASK' || {{ regexp_group('unlabelled', '^([0-9]{3})[.][0-9]{3}$') }} || right(bare, 3), 3
        from typed

        union all

        select '#OWNER' || id, 4 from ids
    )

    select id, type, {{ subject_key('id') }} as subject_key, cast(null as string) as word, precedence
    from ids

    union all

    select null, null, null, word, precedence from words where word is not null
{% endmacro %}


{# The subjects that the number may stand for. `is_mask` when all that fits is six digits of a CPF. #}
{% macro numbered_subjects() %}
    with fitting as (
        select subject_key, precedence, false as is_mask from {readings} where id is not null

        union all

        select indexed.subject_key, readings.precedence, starts_with(readings.word, '#MASK')
        from ({{ indexed_under('{each_word_in_readings}') }}) as indexed
        inner join {readings} as readings on indexed.word = readings.word
    )

    select * from (
        select subject_key, min(precedence) as precedence, countif(not is_mask) = 0 as is_mask
        from fitting
        group by subject_key
    )
    order by precedence, subject_key
    limit {most_read}
{% endmacro %}


{# The property that the text names, as a row of names. There are too many to index. #}
{% macro typed_property() %}
    with known as (
        select car_code, status, 'car' as source, cast(loaded_on as date) as source_date
        from {{ ref('geo_properties') }}
        where car_code in ({each_id_in_typed_properties})

        union all

        select car_code, null, if(method = 'permit', 'permits', method), null
        from {{ ref('geo_holding_properties') }}
        where car_code in ({each_id_in_typed_properties}) and not is_mapped
    )

    select
        {{ subject_key('car_code') }} as subject_key,
        car_code as id,
        'property' as subject_type,
        car_code as name,
        'registered' as name_kind,
        substr(car_code, 4, 7) as geocode,
        status,
        source,
        source_date
    from known
{% endmacro %}
