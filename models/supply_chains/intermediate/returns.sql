{# The longest time between a delivery and the permit that sends it back. #}
{% set return_days = [gathering_days(), 30] | max %}

with sent_back as (
    select
        permits.id as permit_id,
        permits.num_animals as head,
        origin_site.site_key as yard_key,
        destination_site.site_key as farm_site_key,
        {{ species_key('permits.species') }} as species,
        {{ day_number('permits.transport_date') }} as day_number
    from {{ permits_with_ends() }}
    where
        permits.movement_kind = 'return'
        and permits.num_animals > 0
        -- Animals that come back from another farm have lived there, and that farm is a supplier.
        and (origin_site.is_plant or origin_site.is_port or origin_site.is_gathering)
        and origin_site.is_holding
        and coalesce(destinations.holding_id, destinations.document) is not null
),

deliveries as (
    select
        permits.id as permit_id,
        permits.num_animals as head,
        destination_site.site_key as yard_key,
        origin_site.site_key as farm_site_key,
        {{ species_key('permits.species') }} as species,
        {{ day_number('permits.transport_date') }} as day_number
    from {{ permits_with_ends() }}
    where
        permits.num_animals > 0
        and (
            permits.movement_kind in ('slaughter', 'export', 'gathering')
            or destination_site.is_venue
        )
        and origin_site.site_key in (select sent_back.farm_site_key from sent_back)
),

pairs as (
    select
        sent_back.permit_id as return_id,
        sent_back.head as return_head,
        deliveries.permit_id as delivery_id,
        deliveries.head as delivery_head,
        sum(deliveries.head) over (partition by sent_back.permit_id, deliveries.day_number)
            as head_that_day,
        sum(deliveries.head) over (
            partition by sent_back.permit_id order by deliveries.day_number desc
        ) as head_since
    from sent_back
    inner join deliveries
        on
            sent_back.yard_key = deliveries.yard_key
            and sent_back.farm_site_key = deliveries.farm_site_key
            and sent_back.species = deliveries.species
    where sent_back.day_number - deliveries.day_number between 0 and {{ return_days }}
),

-- A return takes back the latest deliveries first, and those of one day in proportion.
claims as (
    select
        *,
        least(greatest(return_head - (head_since - head_that_day), 0) / head_that_day, 1) as part
    from pairs
),

taken_back as (
    select
        return_id,
        delivery_id,
        delivery_head * part / greatest({{ from_fixed_point(
            'sum(' ~ to_fixed_point('part') ~ ') over (partition by delivery_id)'
        ) }}, 1) as head
    from claims
    where part > 0
),

both_permits as (
    {% for permit in ['return_id', 'delivery_id'] %}
        select
            {{ permit }} as permit_id,
            head
        from taken_back
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    permit_id,
    {{ published_head(exact_sum('head')) }} as returned_head
from {{ as_one_stream('both_permits') }}
group by permit_id
