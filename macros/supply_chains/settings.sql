{% macro supply_chain_vintage() %}
    {% set vintages = var('gta_vintages') %}
    {# YAML reads an unquoted 2025_02 as the number 202502. #}
    {% set wanted = (var('supply_chain_vintage', none) or vintages[-1]) | string %}
    {% for vintage in vintages if wanted in (vintage, vintage | replace('_', '')) %}
        {{ return(vintage) }}
    {% endfor %}
    {{ exceptions.raise_compiler_error(
        'The var supply_chain_vintage is ' ~ wanted ~ '. Choose from: ' ~ vintages | join(', ')
    ) }}
{% endmacro %}


{% macro supply_chain_permits() %}
    {{ return(ref('gtas_consolidated_' ~ supply_chain_vintage())) }}
{% endmacro %}


{% macro whole_number_var(name) %}
    {% set number = var(name) | string %}
    {% if not number.isdigit() %}
        {{ exceptions.raise_compiler_error(
            'The var ' ~ name ~ ' is ' ~ number ~ '. Give a whole number, such as 30.'
        ) }}
    {% endif %}
    {{ return(number | int) }}
{% endmacro %}


{% macro window_days() %}
    {{- return(whole_number_var('supply_chain_window_days')) -}}
{% endmacro %}


{% macro pass_through_days() %}
    {{- return([whole_number_var('pass_through_days'), window_days()] | min) -}}
{% endmacro %}


{% macro gathering_days() %}
    {{- return(whole_number_var('gathering_days')) -}}
{% endmacro %}


{% macro age_tolerance_months() %}
    {{- return(whole_number_var('age_tolerance_months')) -}}
{% endmacro %}


{% macro age_tolerance_days() %}
    {{- return((age_tolerance_months() * 30.4375) | round | int) -}}
{% endmacro %}
