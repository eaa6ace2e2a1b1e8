with ends as (
    {% for end in permit_ends() %}
        select
            {{ end }}s.listing_key as party,
            {{ (end == 'destination') | lower }} as is_purchase,
            movements.transport_date,
            movements.transport_date is null or origins.listing_key is null as is_unchecked
        from {{ ref('movements') }} as movements
        inner join {{ ref('parties') }} as origins on movements.origin_key = origins.party_key
        {% if end == 'destination' %}
            inner join {{ ref('parties') }} as destinations
                on movements.destination_key = destinations.party_key
        {% endif %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    party,
    cast(countif(is_purchase) as int64) as purchases,
    cast(countif(not is_purchase) as int64) as sales,
    cast(countif(is_purchase and is_unchecked) as int64) as unchecked_purchases,
    min(transport_date) as first_movement_on,
    max(transport_date) as last_movement_on
from ends
where party is not null
group by party
