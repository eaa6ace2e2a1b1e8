{# Tier 2 accounts for no more head than the plant received, nor than its own permits carried. #}
{% test passes_on_no_more_than_was_sent(model) %}
    {% set rounding = 0.001 %}
    select
        plant_key,
        year,
        species
    from {{ model }}
    group by plant_key, year, species
    having
        sum(if(tier = 2, head, 0)) > coalesce(sum(if(tier = 1, head, 0)), 0) + {{ rounding }}
        or max(head - least(permit_head, coalesce(head_at_most, permit_head))) > {{ rounding }}
{% endtest %}
