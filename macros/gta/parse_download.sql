{#
    A download's distinct records, with their fields as text. With `any_code_spelling`, an
    establishment's code is taken under any of its keys, and a destination's only when it is one.
#}
{% macro parse_download(raw, any_code_spelling) %}
    {% set keys = [
        'uf', 'serie', 'num', 'dataEmissao', 'status', 'especie', 'finalidade', 'estratificacao',
        'totalAnimais', 'codigoOrigem', 'codigoDestino',
    ] %}
    {% for prefix in ['origem', 'dest'] %}
        {% for name in [
            'id', 'nome', 'estabelecimento', 'mun', 'uf', 'mun_id', 'mun_cod', 'cod_estab', 'cod', 'tipo',
            'car',
        ] %}
            {% do keys.append(prefix ~ '_' ~ name) %}
        {% endfor %}
    {% endfor %}

    {% set records %}
        select
            *,
            upper({{ non_blank('field.uf') }}) as id_state,
            upper({{ non_blank('field.serie') }}) as id_series,
            {{ non_blank('field.num') }} as id_number,
            {{ without_time('field.dataEmissao') }} as date_text,
            cast(null as string) as year_text,
            field.status as raw_status,
            field.especie as species,
            field.finalidade as species_purpose,
            field.estratificacao as animals_text,
            field.totalAnimais as total_text,
            cast(null as string) as slaughter_text,
            agency as gta_source,

            {% for end, key in [('origin', 'field.origem_'), ('destination', 'field.dest_')] %}
                {{ key }}id as {{ end }}_tax_number,
                {{ key }}nome as {{ end }}_farmer,
                {{ key }}estabelecimento as {{ end }}_name,
                {{ key }}car as {{ end }}_car_code,
                coalesce({{ key }}mun, '') as {{ end }}_city,
                coalesce({{ key }}mun_id, '') || ' ' || coalesce({{ key }}mun_cod, '')
                    as {{ end }}_stated,
            {% endfor %}

            coalesce({{ non_blank('field.origem_uf') }}, field.uf, '') as origin_state,
            coalesce(field.dest_uf, '') as destination_state,

            {% if any_code_spelling %}
                coalesce(
                    {{ non_blank('field.codigoOrigem') }},
                    {{ non_blank('field.origem_cod_estab') }},
                    {{ non_blank('field.origem_cod') }}
                ) as origin_code,
                case
                    {% for key in ['field.codigoDestino', 'field.dest_cod_estab', 'field.dest_cod'] %}
                        when {{ is_establishment_code(key) }} then trim({{ key }})
                    {% endfor %}
                end as destination_code,
            {% else %}
                {{ non_blank('field.codigoOrigem') }} as origin_code,
                field.dest_cod_estab as destination_code,
            {% endif %}

            field.origem_tipo as origin_type,
            coalesce(
                {{ non_blank('field.dest_tipo') }},
                if({{ is_establishment_code('field.dest_cod_estab') }}, null, field.dest_cod_estab)
            ) as destination_type
        from ({{ permit_records(raw, keys) }})
    {% endset %}

    {{ identify_records(records) }}
{% endmacro %}


{# A code has digits and no words. `ABATEDOURO - SIF - 862` is a type, which many plants share. #}
{% macro is_establishment_code(text) -%}
    if(
        {{ regexp_contains(text, '^[0-9]+$') }},
        true,
        {{ regexp_contains(text, '[0-9]') }}
        and not {{ regexp_contains(text, '(?i)\\pL{6}|\\pL{3}[-:.]? +\\S|^ *SI[FEM]\\b') }}
    )
{%- endmacro %}
