{#
    The walk from some farms on to the plants, for `porteira trace --forward`. It follows the links
    of `next_tier` the other way, so both give a farm the same head at each plant and tier.

    A reached lot's `share` is the part of its animals that came from the farm `source_key`, and
    `exposed_share` the part that left that farm while it was listed. Chains are kept apart by the
    farm's own buyer, `first_herd`, since no more can come through a buyer than it received.
#}
{% macro lots_sent(farms, species, is_chosen_list) %}
    select
        origin_key as source_key,
        destination_herd as first_herd,
        cast(1 as int64) as tier,
        {{ onward_lot_columns() | join(', ') }},
        head_at_most,
        origin_share as share,
        if(not leaves_yard and exposed_key is not null, origin_share, 0) as exposed_share,
        permit_head is not null as is_counted,
        movement_key as earliest_key,
        movement_key as latest_key,
        -- The first permit stands in front too, so that the greatest route is the quickest.
        cast(movement_key as string) || '|' || cast(movement_key as string) as route,
        false as through_gathering,
        false as changes_owner
    from {{ ref('sent_lots') }} as lots
    left join (
        select distinct movement_key as exposed_key
        from {{ ref('movement_findings') }}
        where finding = 'exposure' and {{ is_chosen_list }}
    ) as exposures on lots.movement_key = exposures.exposed_key
    where
        origin_site in (
            select site_key from {{ ref('sites') }} where party_key in (select party_key from {{ farms }})
        )
        and origin_key in (select party_key from {{ farms }})
        and species = {{ species }}
        and origin_share > 0
    -- An auction is no supplier. A farm that hosts one answers for the head that no seller explains.
    qualify {{ any_true('not leaves_yard') }} over (partition by origin_key)
{% endmacro %}


{% macro onward_lot_columns() %}
    {{ return([
        'movement_key', 'year', 'day_number', 'destination_key', 'destination_herd', 'arrival_key',
        'period_key', 'head', 'permit_head', 'kept_head', 'passable_head', 'passed_share',
        'enters_yard', 'is_delivery',
    ]) }}
{% endmacro %}


{# The site in a `herd_key`. #}
{% macro site_of_herd(herd) -%}
    {{ integer_division(herd, 2 ** 19) }}
{%- endmacro %}


{# The lots of `reached` that arrived at a farm, or else at a yard, and are linked onward. #}
{% macro linked_arrivals(reached, is_yard) -%}
    (select * from {{ reached }} where arrival_key is not null and {{ 'not' if not is_yard }} enters_yard)
{%- endmacro %}


{#
    A step forward has three stages, so that each reads only some blocks of a sorted table. The first
    gives the lots that leave the herds which `reached` arrived at, or a second yard behind those.
#}
{% macro onward_lots(reached, is_yard) %}
    {% set herds = 'select destination_herd from ' ~ linked_arrivals(reached, is_yard) %}
    select * from {{ ref('sent_lots') }}
    where departure_key is not null and origin_herd in (
        {{ herds }}
        {% if is_yard %}
            union all
            select destination_herd from {{ ref('sent_lots') }}
            where origin_herd in ({{ herds }}) and enters_yard
        {% endif %}
    )
{% endmacro %}


{% macro onward_links(reached, onward, is_yard) %}
    select departure_key, pool_key, weight, changes_owner{{ ', by_way_of' if is_yard }}
    from {{ ref('yard_links' if is_yard else 'weighted_links') }}
    where
        departure_key in (select departure_key from {{ onward }})
        and pool_key in (
            select pool_key from ({{ in_pools(linked_arrivals(reached, is_yard), 'arrival_key') }})
        )
{% endmacro %}


{# Those of the `onward` lots that their `links` give animals of the lots `reached`. #}
{% macro step_forward(reached, onward, links, is_yard) %}
    {% set apart = 'source_key, first_herd, tier' %}
    with pools as (
        select
            {{ apart }},
            pool_key,
            {{ exact_sum('passable_head * share') }} as passable,
            {{ exact_sum('passable_head * exposed_share') }} as exposed,
            sum(head_at_most) as head_at_most,
            max(route) as route,
            min(earliest_key) as earliest_key,
            max(latest_key) as latest_key,
            {{ any_true('is_counted') }} as is_counted,
            {{ any_true('through_gathering') }} as through_gathering,
            {{ any_true('changes_owner') }} as changes_owner
        from ({{ in_pools(linked_arrivals(reached, is_yard), 'arrival_key') }})
        group by {{ apart }}, pool_key
    ),

    departures as (
        select
            {{ apart }},
            links.departure_key,
            {{ exact_sum('links.weight * pools.passable') }} as drawn,
            {{ exact_sum('links.weight * pools.exposed') }} as exposed,
            sum(pools.head_at_most) as most_arrived,
            max({{ "replace(route, '|', '|' || links.by_way_of)" if is_yard else 'route' }}) as route,
            min(earliest_key) as earliest_key,
            max(latest_key) as latest_key,
            {{ any_true('is_counted') }} as is_counted,
            {{ any_true('through_gathering') }} as through_gathering,
            {{ any_true('pools.changes_owner or links.changes_owner') }} as changes_owner
        from {{ links }} as links
        inner join pools on links.pool_key = pools.pool_key
        group by {{ apart }}, links.departure_key
    )

    select
        departures.source_key,
        departures.first_herd,
        departures.tier{{ ' + 1' if not is_yard }} as tier,
        {% for column in onward_lot_columns() %}lots.{{ column }}, {% endfor %}
        cast(least(lots.head_at_most, departures.most_arrived) as int64) as head_at_most,
        coalesce(departures.drawn / nullif(lots.inflow, 0), 0) as share,
        coalesce(departures.exposed / nullif(lots.inflow, 0), 0) as exposed_share,
        departures.is_counted,
        departures.earliest_key,
        departures.latest_key,
        replace(departures.route, '|', '|' || cast(lots.movement_key as string) || ',') as route,
        {{ 'true' if is_yard else 'departures.through_gathering' }} as through_gathering,
        departures.changes_owner
    from {{ onward }} as lots
    inner join departures on lots.departure_key = departures.departure_key
{% endmacro %}


{# A row per farm, first buyer, tier and permit that took its animals to a plant that kept some. #}
{% macro reached_deliveries(reached, in_year) %}
    {% set grain = 'source_key, first_herd, tier, year, destination_key, movement_key' %}
    select
        {{ grain }},
        if({{ any_true('is_counted') }}, {{ exact_sum('head * share * (1 - passed_share)') }}, null)
            as head,
        {{ exact_sum('head * exposed_share * (1 - passed_share)') }} as exposed_head,
        least(sum(head_at_most), min(kept_head)) as head_at_most,
        min(kept_head) as kept_head,
        min(earliest_key) as earliest_key,
        max(latest_key) as latest_key,
        max(route) as route,
        {{ any_true('latest_key = movement_key') }} as is_own_permit,
        {{ any_true('through_gathering') }} as through_gathering,
        {{ any_true('changes_owner') }} as changes_owner
    from {{ reached }}
    where is_delivery and passed_share < 0.999999999 and {{ in_year }}
    group by {{ grain }}
{% endmacro %}


{# The same for all first buyers together. `route` has the movements' keys, from the plant back. #}
{% macro forward_routes(deliveries) %}
    select
        source_key,
        tier,
        year,
        destination_key,
        movement_key,
        {{ published_head(exact_sum('head')) }} as head,
        {{ exact_sum('exposed_head') }} as exposed_head,
        least(sum(head_at_most), min(kept_head)) as head_at_most,
        {{ regexp_group('max(route)', '([^|]+)$') }} as route,
        {% for flag in ['is_own_permit', 'through_gathering', 'changes_owner'] %}
            {{ any_true(flag) }} as {{ flag }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ deliveries }}
    group by source_key, tier, year, destination_key, movement_key
{% endmacro %}


{# A row per farm, plant, year and tier, with 0 for an unknown year. `sent` are the farms' own lots. #}
{% macro forward_destinations(sent, deliveries, routes) %}
    {% set grain = 'source_key, tier, year, destination_key' %}
    {% set year_never_null = 'replace (coalesce(year, 0) as year)' %}
    with own_permits as (
        select source_key, first_herd, movement_key, min(kept_head) as kept_head
        from {{ sent }}
        group by source_key, first_herd, movement_key
    ),

    by_buyer as (
        select
            {{ grain }},
            first_herd,
            sum(head_at_most) as head_at_most,
            min(earliest_key) as earliest_key,
            max(latest_key) as latest_key
        from (select * {{ year_never_null }} from {{ deliveries }})
        group by {{ grain }}, first_herd
    ),

    -- No more came through a buyer than the farm sent it in the time that can have led here.
    ceilings as (
        select {{ grain }}, sum(ceiling) as ceiling
        from (
            select {{ grain }}, least(min(head_at_most), sum(kept_head)) as ceiling
            from by_buyer
            inner join own_permits using (source_key, first_herd)
            where movement_key between earliest_key and latest_key
            group by {{ grain }}, first_herd
        )
        group by {{ grain }}
    )

    select
        {{ grain }},
        {{ published_head(exact_sum('head')) }} as head,
        if(
            least(min(ceiling), sum(head_at_most)) < {{ unknown_head() }},
            cast(least(min(ceiling), sum(head_at_most)) as int64),
            null
        ) as head_at_most,
        nullif({{ published_head(exact_sum('exposed_head')) }}, 0) as exposed_head,
        count(*) as permits,
        not {{ any_true('is_own_permit') }} and coalesce({{ exact_sum('routes.head') }}, 0) < 0.5
            as is_possible_only,
        {{ any_true('through_gathering') }} as through_gathering,
        {{ any_true('changes_owner') }} as changes_owner
    from (select * {{ year_never_null }} from {{ routes }}) as routes
    inner join ceilings using ({{ grain }})
    group by {{ grain }}
{% endmacro %}


{# Where each farm's head ended. The fates of a farm add up to the head that it sent. #}
{% macro forward_fates(reached, depth, in_year) %}
    with fates as (
        select
            lots.source_key,
            case
                when lots.is_delivery and not coalesce({{ in_year }}, false) then 'another year'
                when lots.is_delivery then if(destination.is_plant, 'plant', 'port')
                when destination.holding_id is null
                    then if(lots.enters_yard, 'plant not identified', 'destination not identified')
                when lots.day_number is null then 'no date'
                when lots.enters_yard then 'left at a gathering'
                else 'no later permit'
            end as fate,
            lots.head * lots.share * (1 - lots.passed_share) as head
        from {{ reached }} as lots
        inner join {{ ref('parties') }} as destination on lots.destination_key = destination.party_key

        union all

        select source_key, 'beyond the depth' as fate, head * share * passed_share as head
        from {{ reached }}
        where tier = {{ depth }} and not enters_yard
    )

    select source_key, fate, {{ published_head(exact_sum('head')) }} as head
    from fates
    group by source_key, fate
{% endmacro %}


{# A row per farm, tier and place that its animals reached before any plant. #}
{% macro forward_stops(reached) %}
    {% set counted = any_true('is_counted') %}
    select
        source_key,
        tier,
        destination_key,
        {{ any_true('enters_yard and arrival_key is not null') }} as is_gathering,
        if({{ counted }}, {{ published_head(exact_sum('lots.head * share')) }}, null) as head,
        if({{ counted }}, {{ published_head(exact_sum('lots.head * share * passed_share')) }}, null)
            as onward_head,
        count(distinct movement_key) as permits,
        {{ date_of_day('min(day_number)') }} as first_arrival_on,
        {{ date_of_day('max(day_number)') }} as last_arrival_on
    from {{ reached }} as lots
    where not is_delivery
    group by source_key, tier, destination_key
{% endmacro %}


{# A row per farm, with its permits of the species and what the lots `sent` carry of them. #}
{% macro forward_farms(farms, species, sent) %}
    with permits as (
        select
            origin_key as source_key,
            count(*) as permits,
            cast(sum(head) as int64) as permit_head,
            count(*) - count(head) as uncounted_permits,
            {{ published_head(exact_sum('returned_head')) }} as returned_head,
            min(transport_date) as first_permit_on,
            max(transport_date) as last_permit_on
        from {{ ref('movements') }}
        where origin_key in (select party_key from {{ farms }}) and species = {{ species }}
        group by origin_key
    ),

    followed as (
        select
            source_key,
            {{ published_head(exact_sum('lots.head * share')) }} as head,
            nullif({{ published_head(exact_sum('lots.head * exposed_share')) }}, 0) as exposed_head,
            count(distinct if(destination_key in (select party_key from {{ farms }}), movement_key, null))
                as permits_to_own_farms
        from {{ sent }} as lots
        group by source_key
    )

    select
        permits.*,
        if(permits.permit_head is null, null, coalesce(followed.head, 0)) as head,
        followed.exposed_head,
        coalesce(followed.permits_to_own_farms, 0) as permits_to_own_farms
    from permits
    left join followed on permits.source_key = followed.source_key
{% endmacro %}


{# The parties with these `keys`, a table of `party_key`, as users see them. #}
{% macro named_parties(keys) %}
    select
        parties.party_key,
        coalesce(parties.holding_id, parties.tax_number) as ref,
        parties.tax_number,
        parties.farmer,
        parties.name,
        parties.code,
        holdings.company_name,
        holdings.kind,
        holdings.sif_number,
        parties.geocode,
        towns.name as city,
        towns.state
    from {{ ref('parties') }} as parties
    left join (
        select * from {{ ref('holdings') }}
        where holding_id in (
            select holding_id from {{ ref('parties') }} where party_key in (select party_key from {{ keys }})
        )
    ) as holdings on parties.holding_id = holdings.holding_id
    left join {{ ref('municipalities') }} as towns on parties.geocode = towns.geocode
    where parties.party_key in (select party_key from {{ keys }})
{% endmacro %}
