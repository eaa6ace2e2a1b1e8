{#
    The lots behind the lots `reached` that stayed at most `pass_through_days`, and that an exposure
    may lie behind. Routes that differ in the listed farms that they pass are kept apart by
    `listed_stops`, since each may be judged differently.
#}
{% macro quick_purchases(reached, condition=none) %}
    {% set stops %}(
        select lots.* replace (lots.listed_stops || coalesce(suspects.listed_as, '') as listed_stops)
        from {{ reached }} as lots
        inner join {{ ref('quick_suspects') }} as suspects on lots.movement_key = suspects.movement_key
        where suspects.carries_on
    ){% endset %}
    {{ bought_lots(stops, quick_chain(), condition or is_quick_suspect(), pass_through_days()) }}
{% endmacro %}


{# Those `purchases` and the sellers behind their auctions, if they could reach the plant in time. #}
{% macro quick_tier(purchases, condition=none) %}
    {% set condition = condition or is_quick_suspect() %}
    select * from (
        select * from {{ purchases }} where {{ condition }}
        union all
        select * from ({{ auctioned_lots(purchases, quick_chain(), condition) }})
    )
    where {{ day_of_key(first_key_of('onward_route')) }} - day_number <= {{ pass_through_days() }}
{% endmacro %}


{% macro is_quick_suspect() -%}
    movement_key in (select movement_key from {{ ref('quick_suspects') }})
{%- endmacro %}


{% macro quick_chain() %}
    {{ return(['plant_key', 'year', 'listed_stops']) }}
{% endmacro %}
