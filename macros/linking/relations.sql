{# What a role in the registry's table of partners makes of its holder. #}
{% macro relation_of_role(role_code) -%}
    case
        -- Administrators, directors, board members, liquidators, founders and other office holders.
        when {{ role_code }} in (
            '05', '08', '10', '11', '13', '16', '18', '19', '32', '33', '39', '40', '41', '42', '43',
            '46', '54', '60', '61', '62', '64', '70', '71', '72', '73', '75'
        ) then 'officer'
        -- Attorneys, guardians, parents and executors.
        when {{ role_code }} in ('09', '12', '14', '15', '17', '35') then 'representative'
        else 'owner'
    end
{%- endmacro %}


{# The relation that a row of `party_listings` had on `day`. Null for whoever had none. #}
{% macro relation_on(link, day) -%}
    case
        when {{ linked_on(link, day) }} then {{ link }}.relation
        when {{ link }}.relation = 'owner' and {{ day }} > {{ link }}.owned_until then 'former_owner'
    end
{%- endmacro %}


{# Whether a legal nature is that of a person who trades, farms or runs for office under a CNPJ. #}
{% macro is_sole_trader(legal_nature_code) -%}
    coalesce({{ legal_nature_code }} in ('2135', '4014', '4090', '4120'), false)
{%- endmacro %}


{% macro cpf_at_end() %}
    {{- return('([0-9]{3}[.]?[0-9]{3}[.]?[0-9]{3}-?[0-9]{2})(?:[ -]+(?:MEI?|EPP))?$') -}}
{% endmacro %}


{# The eleven digits that end many a sole trader's name. Test them with `is_valid_cpf`. #}
{% macro cpf_in_name(name) -%}
    replace(replace({{ regexp_group(name, '[^0-9./]' ~ cpf_at_end()) }}, '.', ''), '-', '')
{%- endmacro %}


{# A sole trader's name, less the root that may start it and the CPF that may end it. #}
{% macro name_of_sole_trader(name) -%}
    {{ regexp_replace_all(
        name, '^[0-9A-Z]{2}[.][0-9A-Z]{3}[.][0-9A-Z]{3} +|[ -]*(?:\\bCPF[ :]*)?' ~ cpf_at_end(), ''
    ) }}
{%- endmacro %}
