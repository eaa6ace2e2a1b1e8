{#
    The walk from a plant back to the farms, for the tables and for `porteira trace` alike.

    It goes from lot to lot, so that sex and age fit at every step. A reached lot's `head` is the
    part of its animals that is attributed to the chain. `chain` names the columns that keep chains
    apart: with none, all that the walk starts from is one chain, and must be of one species.
    A lot that leaves a yard stands beside its sellers' lots, so only its `origin_share` counts.
#}
{% macro first_tier() %}
    select * from {{ ref('deliveries') }}
{% endmacro %}


{# The first tier of the deliveries that meet `condition`, with the sellers behind an auction. #}
{% macro delivered_lots(condition='true') %}
    {% set delivered %}
        select
            destination_key as plant_key,
            year,
            cast(1 as int64) as tier,
            {{ lot_columns() | join(', ') }},
            -- A plant may send some back to a farm that did not bring them.
            head * (1 - passed_share) as head,
            head_at_most,
            cast({{ unknown_head() }} as int64) as herd_at_most,
            '' as onward_route,
            false as through_gathering,
            false as changes_owner
        from {{ ref('flows') }}
        where is_delivery and passed_share < 0.999999999 and {{ condition }}
    {% endset %}
    {{ through_yards('(' ~ delivered ~ ')', '(' ~ delivered ~ ' and leaves_yard)', ['plant_key', 'year']) }}
{% endmacro %}


{#
    The lots that may have brought the animals of the lots `reached`.
    Without `routes`, far less memory is needed, and the lots' `onward_route` means nothing.
#}
{% macro next_tier(reached, chain=[], routes=true) %}
    {% set from_farms = '(select * from ' ~ reached ~ ' where not leaves_yard)' %}
    with behind as ({{ step_back(from_farms, chain, ref('weighted_links'), 'true', routes) }})
    {{ through_yards('behind', '(select * from behind where leaves_yard)', chain, routes) }}
{% endmacro %}


{# The lots `own`, and the sellers' lots that the lots `from_yards` were made up of. #}
{% macro through_yards(own, from_yards, chain, routes=true) %}
    select * from {{ own }}
    union all
    select * from ({{ step_back(from_yards, chain, ref('yard_links'), 'true', routes, is_yard=true) }})
{% endmacro %}


{#
    The first half of `next_tier`, for the lots that meet `condition`: those that the farms bought,
    and those out of a yard where one was sold. `within_days` follows no longer stay on a farm.

    A model that walks for all plants takes one half. DuckDB spills one step, but each step in a
    statement keeps some memory to the end, and several in a row run out of it.
#}
{% macro bought_lots(reached, chain, condition, within_days=none) %}
    {% set links = ref('weighted_links') if within_days is none
        else '(select * from ' ~ ref('weighted_links') ~ ' where longest_stay <= ' ~ within_days ~ ')' %}
    {% set is_wanted %}
        movement_key in (
            select movement_key from {{ flows_where('(' ~ condition ~ ') or ' ~ leaves_yard_with(condition)) }}
        )
    {% endset %}
    {{ step_back('(select * from ' ~ reached ~ ' where not leaves_yard)', chain, links, is_wanted, true) }}
{% endmacro %}


{# The second half: the sellers' lots that meet `condition`, behind the yards in `bought`. #}
{% macro auctioned_lots(bought, chain, condition) %}
    {% set from_yards = '(select * from ' ~ bought ~ ' where ' ~ leaves_yard_with(condition) ~ ')' %}
    {{ step_back(from_yards, chain, ref('yard_links'), condition, true, is_yard=true) }}
{% endmacro %}


{# Holds for a lot out of a yard that may have animals of a lot that meets `condition`. #}
{% macro leaves_yard_with(condition) -%}
    leaves_yard and departure_key in (
        select departure_key from {{ ref('yard_links') }}
        where pool_key in (select arrival_key from {{ flows_where(condition) }} where enters_yard)
    )
{%- endmacro %}


{# Without `coalesce`, DuckDB may hold all the lots in memory to look for those of a subquery. #}
{% macro flows_where(condition) -%}
    (select * from {{ ref('flows') }} where coalesce({{ condition }}, false))
{%- endmacro %}


{#
    The lots that `links` lead to from the lots `reached`.
    Only those that meet `condition` are looked for, which saves time when they are few.
#}
{% macro step_back(reached, chain, links, condition, routes, is_yard=false) %}
    {% set apart = (chain + ['tier']) | join(', ') %}
    {% set linked = '(select * from ' ~ flows_where(condition) ~ ' where arrival_key is not null'
        ~ (' and enters_yard)' if is_yard else ')') %}
    with
    {# DuckDB stores a CTE that is read twice, which pays only when it has few rows. -#}
    {% if condition != 'true' %}wanted as {{ linked }},{% endif %}

    arrivals as ({{ in_pools(linked if condition == 'true' else 'wanted', 'arrival_key') }}),

    links as (
        select * from {{ links }}
        {% if condition != 'true' -%}
            where coalesce(pool_key in (select pool_key from arrivals), false)
        {%- endif %}
    ),

    departures as (
        select
            {{ apart }},
            departure_key,
            min(origin_herd) as herd,
            min(destination_herd) as first_buyer,
            max(destination_herd) as last_buyer,
            coalesce({{ exact_sum('head') }} / nullif(min(inflow), 0), 0) as draw,
            sum(head_at_most) as head_at_most,
            max(herd_at_most) as buyer_at_most,
            {% if routes %}min(onward_route || cast(movement_key as string) || ',') as route,{% endif %}
            {{ any_true('through_gathering') }} as through_gathering,
            {{ any_true('changes_owner') }} as changes_owner
        from {{ reached }}
        where
            departure_key is not null
            {# A yard's sellers may have come by way of another yard. -#}
            {% if condition != 'true' and not is_yard -%}
                and origin_herd in (select destination_herd from wanted)
            {%- endif %}
        group by {{ apart }}, departure_key
    ),

    -- However many lots a seller brought, no more went on than the herd sent down the chain.
    capped as (
        select
            *,
            least(sum(head_at_most) over herd_window, if(
                min(first_buyer) over herd_window = max(last_buyer) over herd_window,
                max(buyer_at_most) over herd_window,
                {{ unknown_head() }}
            )) as herd_at_most
        from departures
        window herd_window as (partition by {{ apart }}, herd)
    ),

    pools as (
        select
            {{ apart }},
            pool_key,
            {{ exact_sum('least(weight * draw, 1e12)') }} as draw,
            sum(head_at_most) as head_at_most,
            max(herd_at_most) as herd_at_most,
            {% if routes %}min(route{{ ' || by_way_of' if is_yard }}){% else %}'0,'{% endif %}
                as onward_route,
            {{ any_true('through_gathering') }} as through_gathering,
            {{ any_true('capped.changes_owner or links.changes_owner') }} as changes_owner
        from capped
        inner join links using (departure_key)
        group by {{ apart }}, pool_key
    )

    select
        {% for column in chain %}pools.{{ column }}, {% endfor %}
        pools.tier{{ ' + 1' if not is_yard }} as tier,
        {% for column in lot_columns() %}arrivals.{{ column }}, {% endfor %}
        arrivals.passable_head * pools.draw as head,
        cast(least(arrivals.head_at_most, pools.head_at_most, pools.herd_at_most) as int64)
            as head_at_most,
        cast(pools.herd_at_most as int64) as herd_at_most,
        pools.onward_route,
        {{ 'true' if is_yard else 'pools.through_gathering' }} as through_gathering,
        pools.changes_owner
    from pools
    inner join arrivals on pools.pool_key = arrivals.pool_key
{% endmacro %}


{% macro lot_columns() %}
    {{ return([
        'movement_key', 'species', 'day_number', 'origin_key', 'destination_key', 'origin_herd',
        'destination_herd', 'permit_head', 'kept_head', 'departure_key', 'inflow', 'leaves_yard',
        'origin_share', 'lacks_sellers',
    ]) }}
{% endmacro %}


{#
    A row per movement of the reached `lots`. Of a lot out of a yard, only the head is left that no
    seller's permit accounts for, but `for_findings` it stays whole. Rows then have a `route` too:
    the movements' keys, from the plant back.
#}
{% macro tier_movements(lots, chain=[], for_findings=false) %}
    {% set grain = (chain + [
        'tier', 'species', 'movement_key', 'origin_key', 'destination_herd', 'permit_head',
    ] + ([] if for_findings else ['day_number', 'destination_key'])) | join(', ') %}
    select
        {{ grain }},
        if(permit_head is null, null, {{ exact_sum('head' if for_findings else 'head * origin_share') }})
            as head,
        cast(nullif(
            least(sum(head_at_most), min(kept_head), max(herd_at_most)), {{ unknown_head() }}
        ) as int64) as head_at_most,
        max(herd_at_most) as herd_at_most,
        {% if for_findings %}min(onward_route) || cast(movement_key as string) as route,{% endif %}
        {{ any_true("onward_route = ''") }} as is_delivery,
        {{ any_true('through_gathering') }} as through_gathering,
        {{ any_true('changes_owner') }} as changes_owner,
        {{ any_true('leaves_yard') }} as is_unseen,
        {{ any_true('lacks_sellers') }} as lacks_sellers
    from {{ lots }}
    {% if not for_findings %}where origin_share > 0{% endif %}
    group by {{ grain }}
{% endmacro %}


{# A row per tier and origin of the reached `movements`. #}
{% macro supply_by_origin(movements, chain=[]) %}
    {% set grain = (chain + ['species', 'tier', 'origin_key']) | join(', ') %}
    with by_buyer as (
        select
            {{ grain }},
            sum({{ to_fixed_point('head') }}) as head,
            least(sum(coalesce(head_at_most, {{ unknown_head() }})), max(herd_at_most)) as head_at_most,
            sum(permit_head) as permit_head,
            count(*) as permits,
            min(day_number) as first_day,
            max(day_number) as last_day,
            count(*) - count(day_number) as undated_permits,
            countif(lacks_sellers) as unseen_permits,
            {% for flag in ['is_delivery', 'through_gathering', 'changes_owner'] %}
                {{ any_true(flag) }} as {{ flag }},
            {% endfor %}
            {{ any_true('not is_unseen') }} as is_farm
        from {{ movements }} as movements
        group by {{ grain }}, destination_herd
    )

    select
        {{ grain }},
        {{ published_head(from_fixed_point('sum(head)')) }} as head,
        if(sum(head_at_most) < {{ unknown_head() }}, cast(sum(head_at_most) as int64), null)
            as head_at_most,
        not {{ any_true('is_delivery') }}
        and coalesce({{ from_fixed_point('sum(by_buyer.head)') }}, 0) < 0.5 as is_possible_only,
        cast(coalesce(sum(permit_head), 0) as int64) as permit_head,
        {% for count in ['permits', 'undated_permits', 'unseen_permits'] %}
            cast(coalesce(sum({{ count }}), 0) as int64) as {{ count }},
        {% endfor %}
        min(first_day) as first_day,
        max(last_day) as last_day,
        {{ any_true('through_gathering') }} as through_gathering,
        {{ any_true('changes_owner') }} as changes_owner,
        {{ any_true('is_farm and is_named') }} as is_known
    from by_buyer
    inner join (
        select party_key as origin_key, coalesce(holding_id, tax_number) is not null as is_named
        from {{ ref('parties') }}
    ) as origins using (origin_key)
    group by {{ grain }}
{% endmacro %}


{# A third of 90 head reads 30, and not 29.999999999999996. #}
{% macro published_head(head) -%}
    round({{ head }}, 9)
{%- endmacro %}
