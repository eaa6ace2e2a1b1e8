{# Text without spaces around it; null if that is all. Few values have any, and trimming copies. #}
{% macro trimmed(text) -%}
    if(starts_with({{ text }}, ' ') or ends_with({{ text }}, ' '), nullif(trim({{ text }}), ''), nullif({{ text }}, ''))
{%- endmacro %}


{# The texts that are not null, joined by a dash. #}
{% macro joined_texts(texts) -%}
    array_to_string([{{ texts | join(', ') }}], ' - ')
{%- endmacro %}


{# `parse_date`, with a short way for the spelling that tens of millions of records have. #}
{% macro record_date(text) -%}
    if(
        {{ regexp_contains(text, '^[0-9]{2}/[0-9]{2}/(?:19|20)[0-9]{2}$') }},
        {{ date_from_parts(
            'cast(substr(' ~ text ~ ', 7, 4) as int64)',
            'cast(substr(' ~ text ~ ', 4, 2) as int64)',
            'cast(substr(' ~ text ~ ', 1, 2) as int64)'
        ) }},
        {{ parse_date(text) }}
    )
{%- endmacro %}


{# Why a text is no date; null if it is blank. #}
{% macro date_fault(text) -%}
    case
        when {{ regexp_contains(text, rewritten_date_pattern()) }} then 'rewritten_date'
        when trim({{ text }}) != '' then 'unreadable_date'
    end
{%- endmacro %}


{# For a column in which 8 characters are a CNPJ's root, which could otherwise pass for a CPF. #}
{% macro document_or_root(text) -%}
    if(length({{ text }}) = 8, {{ text }} || '******', {{ text }})
{%- endmacro %}


{# The CPF, or the CNPJ's root, in a valid document. #}
{% macro party_of(document) -%}
    if(length({{ document }}) = 11, {{ document }}, substr({{ document }}, 1, 8))
{%- endmacro %}


{# A query with the `record_key` of each row whose `key` an earlier row has too. Those are few. #}
{% macro repeated_rows(rows, key, where='true') %}
    select record_key from {{ rows }}
    where {{ where }} and {{ may_be_repeated('(select * from ' ~ rows ~ ' where ' ~ where ~ ')', key) }}
    qualify row_number() over (partition by {{ key }} order by source_file, record_key) > 1
{% endmacro %}
