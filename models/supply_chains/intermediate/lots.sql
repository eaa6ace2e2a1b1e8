with gathered as (
    select
        sites.site_key,
        movements.species,
        {{ day_number('movements.transport_date') }} as day_number,
        sum(coalesce(movements.head, {{ unknown_head() }})) as head
    from {{ ref('movements') }} as movements
    inner join {{ ref('sites') }} as sites on movements.destination_key = sites.party_key
    where movements.movement_kind = 'gathering' and sites.is_gathering and not sites.is_venue
    group by 1, 2, 3
),

-- A farm that hosts a fair now and then sells its own animals on other days.
fair_days as (
    select
        site_key,
        species,
        fair_day,
        sum(head) as head
    from ({{ row_per_number(
        'gathered', 'day_number', 'day_number + ' ~ gathering_days(), 'fair_day'
    ) }})
    group by 1, 2, 3
),

-- A yard holds animals for days, and is no tier: a gathering, or the pens of a plant or a port.
movements as (
    select
        movements.movement_key,
        movements.species,
        movements.transport_year as year,
        movements.origin_key,
        movements.destination_key,
        movements.head as permit_head,
        permits.animals,
        origin.site_key as origin_site,
        destination.site_key as destination_site,
        origin.is_holding as has_origin,
        destination.is_holding as has_destination,
        movements.ends_chain,
        {{ day_number('movements.transport_date') }} as day_number,
        1 - movements.returned_head / greatest(coalesce(movements.head, 1), 1) as kept_share,
        origin.is_holding and (
            origin.is_venue
            or origin.is_only_plant
            or (movements.movement_kind = 'return' and (origin.is_plant or origin.is_port))
            or coalesce(2 * fair_days.head >= coalesce(movements.head, 0), false)
        ) as leaves_yard,
        movements.ends_chain
        or destination.is_venue
        or (destination.is_gathering and movements.movement_kind = 'gathering') as enters_yard
    from {{ ref('movements') }} as movements
    inner join {{ supply_chain_permits() }} as permits on movements.permit_id = permits.id
    inner join {{ ref('sites') }} as origin on movements.origin_key = origin.party_key
    inner join {{ ref('sites') }} as destination
        on movements.destination_key = destination.party_key
    left join fair_days
        on
            origin.site_key = fair_days.site_key
            and movements.species = fair_days.species
            and {{ day_number('movements.transport_date') }} = fair_days.fair_day
    where movements.returned_head = 0 or movements.returned_head < movements.head
),

strata as (
    select
        *,
        -- What the strata leave of the total is of unknown sex and age.
        if(place = 0, greatest(coalesce(permit_head, 0) - strata_head, 0), amount_sent)
            as stated_head
    from ({{ permit_strata(
        'select *, coalesce(' ~ array_sum('animals', 'item.amount_sent') ~ ', 0) as strata_head'
        ~ ' from movements'
    ) }})
),

classified as (
    select
        movement_key,
        place,
        species,
        year,
        day_number,
        origin_key,
        destination_key,
        origin_site,
        destination_site,
        has_origin,
        has_destination,
        permit_head,
        leaves_yard,
        enters_yard,
        ends_chain,
        {{ class_columns() }},
        origin_site = destination_site or (leaves_yard and enters_yard) as is_relay,
        kept_share * stated_head * least(coalesce(permit_head, 0) / greatest(strata_head, 1), 1)
            as strata_part,
        kept_share * stated_head as stated_part,
        coalesce(cast(ceil(round(permit_head * kept_share, 6)) as int64), {{ unknown_head() }})
            as kept_head,
        if(permit_head is null, {{ unknown_head() }}, stated_head) as stated_head
    from strata
    where stated_head > 0 or (place = 0 and (strata_head = 0 or permit_head is null))
)

select
    lots.movement_key,
    lots.place,
    lots.species,
    lots.year,
    lots.day_number,
    lots.origin_key,
    lots.destination_key,
    lots.permit_head,
    lots.kept_head,
    lots.leaves_yard,
    lots.enters_yard,
    lots.ends_chain,
    lots.is_relay,
    classes.class_key,
    lots.ends_chain and lots.has_destination as is_delivery,
    if(lots.place = 0, lots.stated_part, lots.strata_part) as head,
    least(lots.stated_head, lots.kept_head) as head_at_most,
    {{ herd_key('lots.origin_site', 'lots.leaves_yard', 'classes') }} as origin_herd,
    {{ herd_key('lots.destination_site', 'lots.enters_yard', 'classes') }} as destination_herd,
    -- Nothing passes through an end that may be several farms.
    if(lots.has_origin, {{ batch_key('lots', 'origin', 'leaves_yard', 'classes') }}, null)
        as departure_key,
    if(lots.has_destination, {{ batch_key('lots', 'destination', 'enters_yard', 'classes') }}, null)
        as arrival_key
from classified as lots
left join {{ ref('animal_classes') }} as classes
    on
        lots.species = classes.species
        and lots.sex = classes.sex
        and lots.lower_age = classes.lower_age
        and lots.upper_age = classes.upper_age
