{# The fields whose cells a spreadsheet takes for numbers or dates, by what they hold. #}
{% macro fields_holding(kind) %}
    {{ return({
        'date': ['dataEmissao', 'TRANSPORT_DATE'],
        'number': ['num', 'num_serie'],
        'tax_number': ['origem_id', 'dest_id', 'ORIGIN_TAX_NUMBER', 'DESTINATION_TAX_NUMBER'],
        'code': [
            'codigoOrigem', 'origem_cod_estab', 'origem_cod', 'ORIGIN_CODE',
            'codigoDestino', 'dest_cod_estab', 'dest_cod', 'DESTINATION_CODE',
        ],
        'geocode': [
            'origem_mun_id', 'origem_mun_cod', 'ORIGIN_GEOCODE',
            'dest_mun_id', 'dest_mun_cod', 'DESTINATION_GEOCODE',
        ],
    }[kind]) }}
{% endmacro %}


{% macro id_fields() %}
    {{ return(
        fields_holding('number') + fields_holding('tax_number') + fields_holding('code')
        + fields_holding('geocode')
    ) }}
{% endmacro %}


{# A trimmed cell, or null when it is empty. `NA` is empty too, except that it may be a series. #}
{% macro filled_cell(cell, field) -%}
    {% set trimmed = 'nullif(trim(' ~ cell ~ "), '')" -%}
    {{ trimmed if field == 'serie' else 'nullif(' ~ trimmed ~ ", 'NA')" }}
{%- endmacro %}


{# A field's value from its filled cell. An id that has lost digits is unknown, never another id. #}
{% macro cell_value(cell, field) -%}
    {% if field in id_fields() -%}
        {{ id_from_spreadsheet(cell, may_have_dots=field in fields_holding('tax_number')) }}
    {%- else -%}
        {{ cell }}
    {%- endif %}
{%- endmacro %}


{# For each field, a text that names it when its cell was rounded, and is empty otherwise. #}
{% macro rounded_fields(fields) -%}
    {% for name in fields -%}
        if({{ name }} is not null and field.{{ name }} is null, '{{ name }} (rounded)', '')
        {{- ', ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
