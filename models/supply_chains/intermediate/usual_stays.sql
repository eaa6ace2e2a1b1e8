{# The usual stays that are tried, in days. #}
{% set tried = [5, 30, 65, 110, 170, 250, 360, 520, 750, 1050] %}
{# How fast one herd's evidence grows. Set on simulated herds; 2 or 8 do about as well. #}
{% set sharpness = 4 %}

{# Whole numbers add up the same in any order. #}
{% set unit = 2 ** 20 %}

-- How many arrivals would be due to leave on a departure's day, under each usual stay.
with due as (
    select
        {% for days in tried %}
            sum(cast(ceil(
                {{ unit }} * pool_head * fit
                * {{ stay_likelihood('stay', stay_scale(days), stay_spread()) }}
            ) as int64)) as due_{{ days }},
        {% endfor %}
        min(herd_key) as herd_key,
        sqrt(min(departure_head)) as weight
    from ({{ possible_links(ref('batches'), ['herd_key']) }})
    where not in_yard and pool_head > 0 and departure_head > 0 and fit > 0
    group by departure_key
),

compared as (
    select
        *,
        (due_{{ tried | join(' + due_') }})
        / {{ tried | length }} as mean_due
    from due
),

-- The 0.1 allows for departures that no arrival explains.
scores as (
    select
        {% for days in tried %}
            {{ sharpness }} * sqrt(count(*)) / {{ exact_sum('weight') }}
            * {{ exact_sum('weight * ln(due_' ~ days ~ ' / mean_due + 0.1)') }} as score_{{ days }},
        {% endfor %}
        herd_key
    from compared
    group by herd_key
),

best_scores as (
    select
        *,
        greatest(score_{{ tried | join(', score_') }}) as best_score
    from scores
),

odds as (
    select
        {% for days in tried %}
            exp(greatest(score_{{ days }} - best_score, -50)) as odds_{{ days }},
        {% endfor %}
        herd_key
    from best_scores
),

moments as (
    select
        {% for name, power in [('usual_stay', 1), ('mean_square', 2)] %}
            (
                {% for days in tried %}
                    odds_{{ days }} * pow({{ stay_scale(days) }}, {{ power }})
                    {{ '+' if not loop.last }}
                {% endfor %}
            ) / (odds_{{ tried | join(' + odds_') }}) as {{ name }},
        {% endfor %}
        herd_key
    from odds
)

select
    herd_key,
    usual_stay,
    -- The less the permits show, the less a stay counts.
    sqrt(pow({{ stay_spread() }}, 2) + greatest(mean_square - usual_stay * usual_stay, 0)) as spread
from moments
