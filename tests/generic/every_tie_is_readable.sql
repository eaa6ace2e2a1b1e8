{# A few unusable rows in the user's table are a warning. Mostly unusable ones mean a wrong file. #}
{% test every_tie_is_readable(model) %}
    {{ config(severity='warn') }}

    select fault from {{ model }} where fault is not null
    union all
    select min(fault) from {{ model }}
    having case
        when 2 * countif(fault is not null) > count(*)
            then error(
                cast(countif(fault is not null) as string) || ' of ' || cast(count(*) as string)
                || ' rows cannot be used. One ' || min(fault)
                || '. The columns are car_code, and tax_number or establishment_code.'
            )
        else false
    end
{% endtest %}
