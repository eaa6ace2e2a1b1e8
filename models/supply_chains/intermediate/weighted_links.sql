with batches as (
    select
        batches.*,
        usual.usual_stay,
        usual.spread
    from {{ ref('batches') }} as batches
    left join {{ ref('usual_stays') }} as usual on batches.herd_key = usual.herd_key
)

select
    links.departure_key,
    links.pool_key,
    links.in_yard,
    links.longest_stay,
    links.changes_owner,
    -- The floor keeps every weight well above the step of an exact sum.
    if(links.fit = 0, 0, greatest(1e-9, links.fit * case
        when links.in_yard then pow(1 + links.stay / 3, -2)
        else coalesce({{ stay_likelihood('links.stay', 'links.usual_stay', 'links.spread') }}, 1)
    end)) as weight
from ({{ possible_links('batches', ['usual_stay', 'spread']) }}) as links
