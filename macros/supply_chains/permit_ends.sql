{# What a permit says about one of its ends, by the column of `end_spellings`. Never null. #}
{% macro end_spelling(end, permits) %}
    {% set spelling = {} %}
    {% for column in ['tax_number', 'farmer', 'geocode', 'code', 'name'] %}
        {% do spelling.update({column: "coalesce(" ~ permits ~ "." ~ end ~ "_" ~ column ~ ", '')"}) %}
    {% endfor %}
    {% set roles = "'slaughter', 'export'" if end == 'destination' else "'return'" %}
    {% set kind = permits ~ '.movement_kind' %}
    {% do spelling.update({'role': 'if(' ~ kind ~ ' in (' ~ roles ~ '), ' ~ kind ~ ", '')"}) %}
    {{ return(spelling) }}
{% endmacro %}


{# Counted permits, with the spelling and the site of each end: `origins`, `origin_site`, … #}
{% macro permits_with_ends() %}
    (select * from {{ supply_chain_permits() }} where {{ is_counted('info_status') }}) as permits
    {# Every end has its rows. Inner joins would make DuckDB expect few, and hold them in memory. #}
    {% for end in permit_ends() %}
        left join {{ ref('end_spellings') }} as {{ end }}s
            on
                {% for column, value in end_spelling(end, 'permits').items() %}
                    {{ value }} = {{ end }}s.{{ column }} {{ 'and' if not loop.last }}
                {% endfor %}
        left join {{ ref('sites') }} as {{ end }}_site
            on {{ end }}s.party_key = {{ end }}_site.party_key
    {% endfor %}
{% endmacro %}


{# Without punctuation or leading zeros. Null for a type of establishment, or for zeros alone. #}
{% macro establishment_code_key(text) -%}
    if(
        {{ is_establishment_code(text) }},
        nullif(ltrim({{ regexp_replace_all('upper(' ~ text ~ ')', '[^0-9A-Z]', '') }}, '0'), ''),
        null
    )
{%- endmacro %}


{# `FAZ. BOA VISTA 2` and `FAZENDA BOA VISTA II` share a key. A text that names no one farm has none. #}
{% macro establishment_name_key(text) -%}
    nullif({{ regexp_replace_all(
        regexp_replace_all(
            with_plain_numbers(name_key(text)), '\\b(FAZ|SIT|CHAC|AGROP)(?:ENDA|IO|ARA|ECUARIA)\\b', '\\1'
        ),
        '^(?:FAZ|SIT|CHAC|AGROP|0+|N ?[AI]|NULL|SEM (?:NOME|DENOMINACAO)|NAO (?:INFORMAD[AO]|CONSTA))$',
        ''
    ) }}, '')
{%- endmacro %}


{# In upper-case words, `II` and `02` become `2`. #}
{% macro with_plain_numbers(words) -%}
    {% set numerals = 'I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX'.split() -%}
    {% set plain -%}
        case item
            {%- for numeral in numerals %} when '{{ numeral }}' then '{{ loop.index }}'{% endfor %}
            else item
        end
    {%- endset -%}
    {% set unpadded = regexp_replace_all(words, '\\b0+([1-9])', '\\1') -%}
    array_to_string({{ array_of_each('split(' ~ unpadded ~ ", ' ')", plain) }}, ' ')
{%- endmacro %}


{# The only value that a window holds; null when it holds none, or several. #}
{% macro only_value(value, window) -%}
    if(
        min({{ value }}) over {{ window }} = max({{ value }}) over {{ window }},
        min({{ value }}) over {{ window }},
        null
    )
{%- endmacro %}


{# `BOVINOS`, `BOVINA` and `GADO BOVINO` are `BOVINO`. #}
{% macro species_key(text) -%}
    nullif({{ regexp_replace_all(text, '^(?:GADO )?(.*IN)[AO]S?$', '\\1O') }}, '')
{%- endmacro %}
