with ends as (
    {% for end in permit_ends() %}
        select
            {{ end }}s.listing_key as party,
            {{ (end == 'destination') | lower }} as is_purchase,
            count(*) as permits,
            countif(movements.transport_date is null or origins.listing_key is null) as unchecked,
            min(movements.transport_date) as first_movement_on,
            max(movements.transport_date) as last_movement_on
        from {{ ref('movements') }} as movements
        inner join {{ ref('parties') }} as origins on movements.origin_key = origins.party_key
        {% if end == 'destination' %}
            inner join {{ ref('parties') }} as destinations
                on movements.destination_key = destinations.party_key
        {% endif %}
        group by {{ end }}s.listing_key
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    party,
    cast(sum(if(is_purchase, permits, 0)) as int64) as purchases,
    cast(sum(if(is_purchase, 0, permits)) as int64) as sales,
    cast(sum(if(is_purchase, unchecked, 0)) as int64) as unchecked_purchases,
    min(first_movement_on) as first_movement_on,
    max(last_movement_on) as last_movement_on
from {{ as_one_stream('ends') }}
where party is not null
group by party
