{#
    The lots behind the lots `reached` that could get to the plant within `pass_through_days`, and
    that an exposure may lie behind. Routes that differ in the listed farms that they pass are kept
    apart by `listed_stops`, since each may be judged differently.
#}
{% macro quick_tier(reached, condition=none) %}
    {% set is_suspect = 'movement_key in (select movement_key from ' ~ ref('quick_suspects') ~ ')' %}
    {% set stops %}(
        select lots.* replace (lots.listed_stops || coalesce(suspects.listed_as, '') as listed_stops)
        from {{ reached }} as lots
        inner join {{ ref('quick_suspects') }} as suspects on lots.movement_key = suspects.movement_key
        where suspects.carries_on
    ){% endset %}
    select * from ({{ next_tier(stops, quick_chain(), condition or is_suspect, pass_through_days()) }})
    where {{ day_of_key(first_key_of('onward_route')) }} - day_number <= {{ pass_through_days() }}
{% endmacro %}


{% macro quick_chain() %}
    {{ return(['plant_key', 'year', 'listed_stops']) }}
{% endmacro %}
