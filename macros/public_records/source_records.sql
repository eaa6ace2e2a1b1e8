{#
    A source's rows in the shape of `public_records.records`. `rows` names a CTE or a table that
    still has `source_file`, `load_version` and `record_key`. The other arguments are SQL for texts
    as published. See _macros.yml.
#}
{% macro source_records(
    source, rows, kind, document, name, date, amount='null', not_counted='null',
    other_document=none, other_name='null', description='null', status='null', reference='null',
    state='null', period='null', documents=none
) %}
    {# dbt parses every source's model at once, and needs none of this text for that. #}
    {% if execute %}
    select * from (
        with written as (
            select
                {{ kind }} as kind,
                {% for column, text in {
                    'document': document, 'date': date, 'amount': amount, 'period': period,
                    'other_document': other_document or 'null', 'not_counted': not_counted,
                }.items() -%}
                cast({{ text }} as string) as {{ column }},
                {% endfor -%}
                {% for column, text in {
                    'name': name, 'other_name': other_name, 'description': description,
                    'status': status, 'reference': reference, 'state': state,
                }.items() -%}
                {{ trimmed('cast(' ~ text ~ ' as string)') }} as {{ column }},
                {% endfor -%}
                source_file,
                load_version,
                record_key
            from {{ rows }}
        ),

        numbers as (
            {{ record_documents(documents or 'select document as spelling from written'
                ~ (' union all select other_document from written' if other_document else '')) }}
        ),

        parsed as (
            select
                *,
                {{ record_date('date') }} as parsed_date,
                {{ parse_money('amount') }} as parsed_amount
            from written
        )

        select
            '{{ source }}' as source,
            parsed.kind,
            numbers.document,
            numbers.document_kind,
            parsed.name,
            parsed.parsed_date as date,
            if(parsed.not_counted is null, parsed.parsed_amount, null) as amount,
            parsed.parsed_amount as stated_amount,
            parsed.not_counted,
            {{ 'others.document' if other_document else 'parsed.other_document' }} as other_document,
            parsed.other_name,
            parsed.description,
            parsed.status,
            parsed.reference,
            parsed.state,
            parsed.period,
            parsed.source_file,
            mod(parsed.record_key, 4294967296) + 1 as source_row,
            parsed.load_version,
            coalesce(
                if(parsed.parsed_amount is null, if(trim(parsed.amount) != '', 'unreadable_amount', null), null),
                if(parsed.parsed_date is null, {{ date_fault('parsed.date') }}, null),
                numbers.fault
            ) as fault
        from parsed
        left join numbers on parsed.document = numbers.spelling
        {% if other_document -%}
        left join (
            select spelling, document from numbers where document_kind in ('cpf', 'cnpj', 'cnpj_root')
        ) as others on parsed.other_document = others.spelling
        {%- endif %}
    )
    {% endif %}
{% endmacro %}


{# A query with each text in `spellings`: its document, document_kind and fault. #}
{% macro record_documents(spellings) %}
    select
        spelling,
        case kind
            when 'masked_cpf' then '***' || substr(tax_number, 4, 6) || '**'
            when 'masked_cnpj' then cnpj_root
            else tax_number
        end as document,
        case
            when kind = 'masked_cnpj' then 'cnpj_root'
            when kind != 'other' then kind
            when {{ regexp_contains('tax_number', '^[*]{3}[0-9A-Z]{9}[*]{2}$') }} then 'masked_cnpj'
            else 'other'
        end as document_kind,
        case
            when kind != 'other' or tax_number like '%*%' then null
            when {{ regexp_contains('tax_number', scientific_pattern()) }} then 'rounded_document'
            else 'invalid_document'
        end as fault
    from ({{ tax_numbers(spellings) }})
    -- Zeros, and small negative numbers, are the publishers' codes for no document.
    where kind != 'other' or not {{ regexp_contains('spelling', '^\\s*-[0-9]{1,2}\\s*$|^[^1-9]*$') }}
{% endmacro %}
