with batches as (
    select
        batches.*,
        usual.usual_stay,
        usual.spread
    from {{ ref('batches') }} as batches
    left join {{ ref('usual_stays') }} as usual on batches.herd_key = usual.herd_key
),

links as (
    select
        *,
        -- DuckDB would work out its repeated terms anew inside a `case`.
        {{ stay_likelihood('stay', 'usual_stay', 'spread') }} as likelihood
    from ({{ possible_links('batches', ['usual_stay', 'spread']) }})
)

select
    departure_key,
    pool_key,
    in_yard,
    longest_stay,
    changes_owner,
    -- The floor keeps every weight well above the step of an exact sum.
    if(fit = 0, 0, greatest(
        1e-9, fit * if(in_yard, pow(1 + stay / 3, -2), coalesce(likelihood, 1))
    )) as weight
from links
