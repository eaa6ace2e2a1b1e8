{#
    The cells to screen, from the parameter `$items`. It has a line for each:
    `row_id|subject|relation|column_kind|written`. A row's subjects are its party (`self`), and
    whoever else its columns name.
#}
{% macro screening_cells() %}
    select distinct
        cast({{ regexp_group('line', '^([0-9]+)') }} as int64) as row_id,
        {{ regexp_group('line', '^([0-9]+[|][0-9]+)') }} as subject_id,
        {{ regexp_group('line', '^[0-9|]+([a-z_]+)') }} as relation,
        {{ regexp_group('line', '^[0-9|]+[a-z_]+[|]([a-z_]+)') }} as column_kind,
        {{ regexp_group('line', '^[0-9|]+[a-z_]+[|][a-z_]+[|](.*)') }} as written
    from unnest(split($items, chr(10))) as line
    where line != ''
{% endmacro %}


{# A CPF, a CNPJ or a sole trader's root among other text. #}
{% macro tax_number_in_text() %}
    {{- return(
        '([0-9A-Z]{2}[.][0-9A-Z]{3}[.][0-9A-Z]{3}/[0-9A-Z]{4}-[0-9]{2}'
        ~ '|[0-9]{1,2}[. ]?[0-9]{3}[. ]?[0-9]{3} ?[/ .] ?[0-9]{4}[-. ]?[0-9]{2}'
        ~ '|[0-9]{11,}|[0-9*]{3}[. ]?[0-9]{3}[. ]?[0-9]{3}[-./ ]?[0-9*]{2}'
        ~ '|^[0-9]{2}[.][0-9]{3}[.][0-9]{3}\\b)'
    ) -}}
{% endmacro %}


{# Whether a cell of ids holds words or several numbers, and so cannot be read as one number. #}
{% macro is_compound_id(written) -%}
    (
        {{ regexp_contains(written, '(?i)cpf|cnpj|\\pL{3} | \\pL{3}|(?:[0-9][^0-9]*){20}') }}
        and {{ regexp_contains(written, tax_number_in_text()) }}
    )
{%- endmacro %}


{% macro spreadsheet_exponent() %}
    {{- return('^[0-9]([.,][0-9]+)?[Ee][+]?[0-9]{1,2}$') -}}
{% endmacro %}


{# Each text that may be a tax number. `is_expected` when it is a fault for it to be none. #}
{% macro screening_written_ids() %}
    with cells as (
        select
            *,
            column_kind in ('cpf', 'cnpj', 'id') as is_id,
            case
                when column_kind in ('cpf', 'cnpj', 'id') then not {{ is_compound_id('written') }}
                when column_kind = 'other_id'
                    then {{ regexp_contains(
                        'written', '^[-0-9*./ ]{8,18}$|^[0-9A-Z]{12}[0-9]{2}$|' ~ spreadsheet_exponent()
                    ) }}
                else false
            end as is_one_number
        from {cells}
        where column_kind in ('cpf', 'cnpj', 'id', 'other_id', 'name', 'text')
    ),

    found as (
        select subject_id, column_kind, is_id, written from cells where is_one_number

        union all

        select subject_id, column_kind, is_id, number as written
        from cells
        cross join unnest({{ regexp_groups('cells.written', tax_number_in_text()) }}) as number
        where not is_one_number
    ),

    padded as (
        select
            subject_id,
            if(is_id, column_kind, 'id') as column_kind,
            written,
            is_id or {{ regexp_contains(
                'written', '[.]...(?:/....)?-[0-9]{2}$|' ~ spreadsheet_exponent()
            ) }} as is_expected,
            -- One short foreign number in a hundred passes for a CPF without its zeros.
            not is_id and length(written) < 11 as is_guess,
            lpad({{ regexp_group('written', '^([0-9]{1,11})(?:[.,]0)?$') }}, 14, '0') as digits
        from found
    )

    select
        subject_id,
        column_kind,
        written,
        is_expected,
        is_guess,
        -- Unless the header says so, few establishments have a number past 0099.
        if(column_kind = 'cnpj' or (column_kind = 'id' and digits like '%00____'), digits, null)
            as as_cnpj
    from padded
{% endmacro %}


{% macro screening_numbers() %}
    {{ tax_numbers(
        'select written as spelling from {written_ids} union all select as_cnpj from {written_ids}'
    ) }}
{% endmacro %}


{#
    A row for each way to read each id, and one for an expected id that cannot be read:
      party       the CPF or the CNPJ root
      masked_cpf  for a CPF, masked or not
      doubt       why finding nothing proves nothing
      readings    how many ways there are
#}
{% macro screening_ids() %}
    with known_roots as (
        select cnpj_root from {{ ref('companies') }}
        union all
        select party from {{ ref('listing_documents') }}
    ),

    possibilities as (
        select
            ids.*,
            numbers.tax_number,
            numbers.kind,
            numbers.cnpj_root,
            -- Without its zeros, one number can be both a CPF and a CNPJ.
            if(padded.kind = 'cnpj' and numbers.kind = 'cpf', padded.cnpj_root, null) as padded_root,
            upper({{ regexp_replace_all('ids.written', '[. ]', '') }}) as bare
        from {written_ids} as ids
        inner join {numbers} as numbers on ids.written = numbers.spelling
        left join {numbers} as padded on ids.as_cnpj = padded.spelling
    ),

    readings as (
        select subject_id, written, tax_number as party, {{ mask_cpf('tax_number') }} as masked_cpf
        from possibilities
        where kind = 'cpf' and (padded_root is null or column_kind != 'cnpj')

        union distinct

        select subject_id, written, null as party, {{ mask_cpf('tax_number') }} as masked_cpf
        from possibilities
        where kind = 'masked_cpf'

        union distinct

        select subject_id, written, coalesce(cnpj_root, padded_root) as party, null as masked_cpf
        from possibilities
        where coalesce(cnpj_root, padded_root) is not null

        union distinct

        -- A root has no check digits, so only one that exists is believed.
        select subject_id, written, bare as party, null as masked_cpf
        from possibilities
        where
            length(bare) = 8
            and column_kind != 'cpf'
            and bare in (select known_roots.cnpj_root from known_roots)
    ),

    doubted as (
        select distinct
            possibilities.subject_id,
            possibilities.written,
            possibilities.is_guess,
            readings.party,
            readings.masked_cpf,
            case
                when {{ regexp_contains('possibilities.written', spreadsheet_exponent()) }}
                    or {{ regexp_contains('possibilities.written', '^[1-9][0-9]{3,8}0{5,}([.,]0+)?$') }}
                    and length(possibilities.written) > 9
                    then 'destroyed_id'
                when readings.written is null then 'invalid_id'
                when
                    possibilities.kind = 'cnpj'
                    and possibilities.column_kind != 'cnpj'
                    and possibilities.tax_number like '000%'
                    and possibilities.tax_number not like '%00____'
                    and length(possibilities.bare) <= 12
                    then 'mistyped_cpf'
            end as doubt
        from possibilities
        left join readings
            on
                possibilities.subject_id = readings.subject_id
                and possibilities.written = readings.written
        where possibilities.is_expected or readings.written is not null
    )

    select *, count(*) over (partition by subject_id, written) as readings
    from doubted
{% endmacro %}
