{#
    A query with each distinct row of a landed table, its texts trimmed and blank ones null.
    `copies` says how often the row was published. A list's table gives the rows of every release:
    see `sighting_columns`. `null_text` is a publisher's word for no value.
#}
{% macro published_rows(relation, untrimmed=[], null_text=none) %}
    {% set tables = graph.sources.values() if execute else [] %}
    {% for table in tables if table.identifier == relation.identifier %}
        {% set is_list = list_declaration(table) is not none %}
        select
            {%- for name in table.columns %}
            {%- set text = name if name in untrimmed else "nullif(trim(" ~ name ~ "), '')" %}
            {{ 'nullif(' ~ text ~ ', ' ~ text_literal(null_text) ~ ')' if null_text else text }} as {{ name }},
            {%- endfor %}
            release_date,
            load_version,
            {{ 'first_load_version, removed_on,' if is_list }}
            count(*) as copies
        from {{ rows_of_every_release(relation, table.columns) if is_list else relation }}
        group by all
    {% endfor %}
{% endmacro %}


{# For a column known to hold a CNPJ, which without its first zeros could pass for a CPF. #}
{% macro at_cnpj_width(text) -%}
    if({{ regexp_contains(text, '^[0-9]{1,13}$') }}, lpad({{ text }}, 14, '0'), {{ text }})
{%- endmacro %}


{# A numeric code without leading zeros, or a spreadsheet's marks. Other text is only trimmed. #}
{% macro bare_code(text) -%}
    if(
        {{ regexp_contains(text, '^[1-9][0-9]{0,2}(?:[.,\\p{Z}][0-9]{3})+$') }},
        {{ regexp_replace_all(text, '[^0-9]', '') }},
        coalesce(
            {{ regexp_group(text, '^\\s*0*([0-9]+)(?:[.,]0+)?\\s*$') }}, nullif(trim({{ text }}), '')
        )
    )
{%- endmacro %}


{# An id for a row whose publisher gives none, from the texts that do not change between releases. #}
{% macro stable_id(texts) -%}
    {% set parts = [] -%}
    {% for text in texts -%}
        {% do parts.append("coalesce(cast(" ~ text ~ " as string), '')") -%}
    {% endfor -%}
    substr({{ md5_hex(parts | join(" || '|' || ")) }}, 1, 16)
{%- endmacro %}


{# Nothing for the first of the rows that share an id, then `-2`, `-3` and so on. #}
{% macro repeat_suffix(partition_by, order_by) -%}
    coalesce('-' || cast(nullif(
        row_number() over (partition by {{ partition_by }} order by {{ order_by }}), 1
    ) as string), '')
{%- endmacro %}
