{#
    A user's rows are in no table, so no model can screen them. The commands run stored texts with
    the rows as a parameter: the rules stay in dbt, and no command waits for dbt to start. Each
    stage names in braces the earlier ones that it reads, and is small enough for BigQuery to plan.
#}
{% macro stored_stages(stages) %}
    select
    {% for name, query in stages.items() %}
        {{ text_literal(query) }} as {{ name }}_query{{ ',' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# Each list, and the `gap` that keeps it from clearing anyone on the day. #}
{% macro screening_lists() %}
    {% set day = screening_day() %}
    with in_earlier_period as (
        select distinct periods.list
        from {{ ref('covered_periods') }} as periods
        where {{ day }} between periods.covers_from and periods.covers_until
    ),

    gaps as (
        select *, {{ list_gap('lists', day, day) }} as gap from {{ ref('screened_lists') }} as lists
    )

    select
        gaps.list,
        gaps.identifies_by,
        gaps.release_date,
        gaps.missing_tables,
        if(gaps.gap = 'starts_later' and in_earlier_period.list is not null, null, gaps.gap) as gap
    from gaps
    left join in_earlier_period on gaps.list = in_earlier_period.list
{% endmacro %}


{#
    What a row of `listings` amounts to on a day: in_force, possibly_in_force, past_event,
    not_in_force or not_adverse. `history` is its row of `entry_history`, if it has one.
#}
{% macro standing_on(listing, history, day) -%}
    case
        when not {{ listing }}.is_adverse then 'not_adverse'
        when {{ is_past_event(listing) }} then 'past_event'
        when {{ in_force_on(listing, day) }} then 'in_force'
        when {{ possibly_in_force_on(history, day) }} then 'possibly_in_force'
        when {{ history }}.entry_key is null and {{ listing }}.starts_on is null
            then 'possibly_in_force'
        else 'not_in_force'
    end
{%- endmacro %}


{# The entries of the parties in the cells, and of those who act in them without being owners. #}
{% macro screening_owner_listings() %}
    select
        found.party,
        found.relation,
        found.owner_id,
        found.owner_name,
        found.owner_role,
        found.link_tier,
        listings.entry_key,
        listings.list,
        listings.entry_id,
        listings.category,
        listings.is_adverse,
        listings.starts_on,
        listings.ends_on,
        listings.is_current as is_still_published,
        {{ standing_on('listings', 'history', screening_day()) }} as standing
    from {cells} as cells
    inner join {{ ref('party_listings') }} as found on cells.written = found.party
    inner join {{ ref('listings') }} as listings on found.entry_key = listings.entry_key
    left join {{ ref('entry_history') }} as history on found.entry_key = history.entry_key
    where found.relation != 'owner' and found.depth <= 1 and {{ linked_on('found', screening_day()) }}
{% endmacro %}
