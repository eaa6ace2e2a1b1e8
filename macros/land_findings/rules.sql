{# In a group of the seed's rows, the value of one parameter. #}
{% macro rule_value(parameter, type) -%}
    cast(max(if(parameter = '{{ parameter }}', value, null)) as {{ type }})
{%- endmacro %}


{# Whether a value is one of a rule's, which `|` separates. Never null. #}
{% macro is_one_of(value, values) -%}
    coalesce(strpos('|' || {{ values }} || '|', '|' || {{ value }} || '|') > 0, false)
{%- endmacro %}


{% macro is_in_area(criterion, property) -%}
    ({{ criterion }}.states is null or {{ is_one_of(property ~ '.state', criterion ~ '.states') }})
{%- endmacro %}


{# A state's own number leads to no shape. Never null. #}
{% macro is_federal_car_code(code) -%}
    coalesce({{ regexp_contains(code, '^[A-Z]{2}-[0-9]{7}-[0-9A-F]{32}$') }}, false)
{%- endmacro %}
