{#
    The departures that may have carried on the animals of the movements `arrivals`, though no link
    says so: one of the two permits lacks its date or species, or they name the farm differently.
    What the permits do give must fit. `arriving_key` is the arrival, and `onward_key` the departure.
#}
{% macro broken_links(arrivals) %}
    {% set sold_on = day_of_key('arrivals.movement_key') %}
    with arrived as (
        select
            arrivals.*,
            lots.destination_key,
            lots.enters_yard,
            lots.class_key,
            lots.species,
            greatest({{ first_possible_day('lots') }}, coalesce({{ sold_on }}, -999999)) as first_day,
            least(
                {{ last_possible_day('lots') }},
                coalesce({{ sold_on }} + {{ sampled_days() + gathering_days() }}, 999999)
            ) as last_day,
            lots.day_number is null or lots.species is null as is_incomplete
        from {{ arrivals }} as arrivals
        inner join {{ ref('lots') }} as lots on arrivals.arriving_key = lots.movement_key
        where not lots.ends_chain
    ),

    -- Two whole permits of one site are linked or ruled out already, so they are never paired.
    sought as (
        select arrived.*, alike.seller_key, alike.is_renamed, departures.lacks_facts
        from arrived
        inner join {{ ref('alike_parties') }} as alike on arrived.destination_key = alike.buyer_key
        cross join (select true as lacks_facts union all select false) as departures
        where departures.lacks_facts or arrived.is_incomplete or alike.is_renamed
    )

    select distinct
        sought.movement_key,
        sought.by_way_of,
        departed.movement_key as onward_key,
        departed.leaves_yard,
        coalesce(sought.break_kind, if(sought.is_renamed, 'renamed_farm', 'incomplete_permit'))
            as break_kind
    from {{ ref('lots') }} as departed
    inner join sought
        on
            departed.origin_key = sought.seller_key
            and (departed.day_number is null or departed.species is null) = sought.lacks_facts
    left join ({{ fitting_classes() }}) as fits
        on sought.class_key = fits.arrival_class and departed.class_key = fits.departure_class
    where
        departed.movement_key != sought.arriving_key
        and (sought.enters_yard or not departed.leaves_yard)
        and (fits.arrival_class is not null or sought.species is null or departed.species is null)
        and greatest(
            {{ first_possible_day('departed') }} - sought.last_day, coalesce(fits.shortest, 0)
        ) <= least(
            {{ last_possible_day('departed') }} - sought.first_day,
            coalesce(fits.longest, {{ window_days() }}),
            if(sought.enters_yard, {{ gathering_days() }}, {{ window_days() }})
        )
{% endmacro %}


{# A lot with no date may have moved on any day of its year, or with no year on any day. #}
{% macro first_possible_day(lots) -%}
    coalesce({{ lots }}.day_number, {{ day_number(date_from_parts(lots ~ '.year', 1, 1)) }}, -999999)
{%- endmacro %}


{% macro last_possible_day(lots) -%}
    coalesce({{ lots }}.day_number, {{ day_number(date_from_parts(lots ~ '.year', 12, 31)) }}, 999999)
{%- endmacro %}


{# Behind an undated purchase at a gathering, one seller stands for all within this many days. #}
{% macro sampled_days() %}{{ return(365) }}{% endmacro %}


{# Each two classes of animals, with the stays in which one of the first may grow into the second. #}
{% macro fitting_classes() %}
    select
        came.class_key as arrival_class,
        went.class_key as departure_class,
        greatest(went.youngest_days - came.oldest_days - {{ age_tolerance_days() }}, 0) as shortest,
        went.oldest_days - came.youngest_days + {{ age_tolerance_days() }} as longest
    from {{ ref('animal_classes') }} as came
    inner join {{ ref('animal_classes') }} as went on came.species_key = went.species_key
    where came.sex = went.sex or came.sex = '' or went.sex = ''
{% endmacro %}
