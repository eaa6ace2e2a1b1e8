{# CEIS, CNEP and CEAF share these columns. Further arguments go to `list_entries`. #}
{% macro portal_sanctions(list) %}
    with published as (
        {{ published_rows(source(list, list)) }}
    ),

    sanctions as (
        select
            *,
            case upper(trim(tipo_de_pessoa))
                when 'F' then 'person'
                when 'J' then 'organisation'
            end as stated_kind,
            -- Some agencies put the party's number where its name should be.
            case
                {%- for name in ['nome_do_sancionado'] + kwargs.get('other_names', []) %}
                when {{ regexp_contains(name, '\\pL') }} then {{ name }}
                {%- endfor %}
                else nome_do_sancionado
            end as party_name,
            -- Foreigners have no type, and one short number in a hundred would pass for a CPF.
            tipo_de_pessoa is null and length(cpf_ou_cnpj_do_sancionado) < 11 as is_foreign
        from published
    )

    {{ list_entries(
        list,
        rows='sanctions',
        entry_id=bare_code('codigo_da_sancao'),
        name='party_name',
        party_kind='stated_kind',
        document="case when is_foreign then null when stated_kind = 'organisation' then "
            ~ at_cnpj_width('cpf_ou_cnpj_do_sancionado') ~ ' else cpf_ou_cnpj_do_sancionado end',
        foreign_document='if(is_foreign, cpf_ou_cnpj_do_sancionado, null)',
        category='categoria_da_sancao',
        starts='data_inicio_sancao',
        ends='data_final_sancao',
        authority='orgao_sancionador',
        case_number='numero_do_processo',
        description='fundamentacao_legal',
        **kwargs
    ) }}
{% endmacro %}


{% macro portal_other_names() %}
    {{ return([
        'razao_social_cadastro_receita',
        'nome_informado_pelo_orgao_sancionador',
        'nome_fantasia_cadastro_receita',
    ]) }}
{% endmacro %}
