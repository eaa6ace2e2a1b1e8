{# A name key less the legal form at its end, which sources write or leave out at will. #}
{% macro party_name_key(text) -%}
    {% set legal_form = ' (?:LTDA|LIMITADA|EIRELI|ME|EPP)' -%}
    case
        -- Cleaning costs ten times as much as checking, and the registry has 70 million names.
        when {{ regexp_contains(text, '^[A-Z0-9]+( [A-Z0-9]+)*$') }}
            and not {{ regexp_contains(text, '(?: A| A LTDA|(?:' ~ legal_form ~ '){2}| (?:LIMITADA|EIRELI|ME|EPP))$') }}
            then if(ends_with({{ text }}, ' LTDA'), substr({{ text }}, 1, length({{ text }}) - 5), {{ text }})
        else {{ regexp_replace_all(
            regexp_replace_all(name_key(text), '(?:' ~ legal_form ~ ')+$', ''), ' S A$', ' SA'
        ) }}
    end
{%- endmacro %}


{# As the registry and the lists publish a CPF: `***456789**`. #}
{% macro mask_cpf(cpf) -%}
    ('***' || substr({{ cpf }}, 4, 6) || '**')
{%- endmacro %}


{# A partner with no mask is known only within one company, so that namesakes stay apart. #}
{% macro partner_id(masked_cpf, name_key, cnpj_root='cast(null as string)') -%}
    if(
        {{ masked_cpf }} is not null and {{ name_key }} is not null,
        {{ masked_cpf }} || ':' || {{ name_key }},
        {{ cnpj_root }} || ':' || coalesce({{ name_key }}, {{ masked_cpf }}, '')
    )
{%- endmacro %}


{# Lower is surer. #}
{% macro tier_rank(tier) -%}
    case {{ tier }} when 'exact' then 1 when 'reviewed' then 2 when 'probable' then 3 else 4 end
{%- endmacro %}


{# How many steps up from a company its owners are followed. #}
{% macro ownership_depth() %}
    {{- return(10) -}}
{% endmacro %}


{# Stands for an open end, since the engines disagree on `least` of a null. #}
{% macro end_of_time() -%}
    date '9999-12-31'
{%- endmacro %}


{# Whether a row of `listed_parties` holds on `day`. One for the party itself always does. #}
{% macro linked_on(link, day) -%}
    (
        {{ day }} >= coalesce({{ link }}.owned_from, {{ day }})
        and {{ day }} <= coalesce({{ link }}.owned_until, {{ day }})
    )
{%- endmacro %}


{# Whether two releases of the registry are too far apart to speak for the days between. #}
{% macro is_long_registry_gap(earlier, later) -%}
    {{ day_number(later) }} - {{ day_number(earlier) }} > {{ longest_registry_gap() }}
{%- endmacro %}


{% macro longest_registry_gap() %}
    {{- return(100) -}}
{% endmacro %}


{# What tells a link from every other, from the columns of `links`. #}
{% macro link_ends(left_id='left_id', right_id='right_id') -%}
    left_kind || '|' || {{ left_id }} || '|' || right_kind || '|' || {{ right_id }}
{%- endmacro %}


{% macro similar_name(score) -%}
    'similar name (score 0.' || cast(cast(round(least({{ score }}, 0.99) * 100) as int64) as string) || ')'
{%- endmacro %}
