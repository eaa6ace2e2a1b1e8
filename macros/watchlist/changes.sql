{#
    Each finding of today or of an earlier look, with its last recorded state (`was`), and with what
    tells an event from a change in what is loaded:
      is_first_look   the row is new on the watchlist, or was rewritten
      is_first_load   no look at the row has had the finding's source
      is_dated_since  the source dates this state after all that the last look knew
      is_settled      none of its sources is new, mended or set back
      is_blind        one of its sources is no longer loaded
#}
{% macro watch_pairs() %}
    with known as (
        select * from {past_findings}
        where watch_id in (select row_id from {cells})
        qualify row_number() over (partition by finding_key order by look_number desc) = 1
    ),

    today as (
        select * from {watch_found}

        {{ union_by_name() }}

        select * replace ('absent' as state, cast(null as string) as reason)
        from known
        where kind != 'scope' and finding_key not in (select found.finding_key from {watch_found} as found)
    ),

    revisions as (
        select found.watch_id, known.look_number as first_look
        from {watch_found} as found
        inner join known on found.finding_key = known.finding_key
        where found.category = 'revision' and found.kind = 'scope'
    ),

    others as (
        select
            needs.other_sources,
            countif(sources.is_loaded and sources.last_look is null) > 0 as has_new,
            countif(sources.is_set_back) > 0 as has_set_back,
            countif(not sources.is_loaded and sources.last_look is not null) > 0 as has_lost
        from (select distinct other_sources from today) as needs
        cross join unnest(split(needs.other_sources, ' ')) as needed
        inner join {watch_steadiness} as sources on needed = sources.source
        group by needs.other_sources
    )

    select
        today.* replace (sources.release_date as release_date),
        known.state as was,
        known.change as was_change,
        known.reason as was_reason,
        known.is_sure as was_sure,
        known.hectares as was_hectares,
        revisions.watch_id is null as is_first_look,
        not coalesce(revisions.first_look <= sources.last_look, false) as is_first_load,
        coalesce(today.state_since > sources.last_known_until, false) as is_dated_since,
        sources.is_set_back or coalesce(others.has_set_back, false) as is_set_back,
        not (sources.is_set_back or sources.is_mended or coalesce(others.has_new or others.has_set_back, false))
        and (today.scope_key is null or scopes.finding_key is not null) as is_settled,
        not coalesce(sources.is_loaded, false)
        or (coalesce(others.has_lost, false) and not sources.is_set_back) as is_blind,
        -- Only the calendar has ended it, and a list too old for the day cannot tell of an extension.
        coalesce(
            today.standing = 'not_in_force' and today.removed_on is null and today.reason is null
            and today.ends_on = known.ends_on and sources.gap is not null
            and not coalesce(sources.release_date > today.ends_on, false),
            false
        ) as is_unconfirmed_end
    from today
    left join known on today.finding_key = known.finding_key
    left join known as scopes on today.scope_key = scopes.finding_key
    left join revisions on today.watch_id = revisions.watch_id
    left join {watch_steadiness} as sources on today.source = sources.source
    left join others on today.other_sources = others.other_sources
{% endmacro %}


{# The findings whose state is new, each with what it is called. #}
{% macro watch_changes() %}
    {% set news -%}
        case
            when kind = 'listing' then 'listed'
            when kind = 'partner' then 'new_partner'
            when kind = 'clearing' then 'new_clearing'
            when kind = 'land' then 'new_land_finding'
            when is_sure then 'exposed_supplier'
            else 'new_lead'
        end
    {%- endset %}
    with differing as (
        select
            *,
            -- A namesake whose entry is gone is not worth a line.
            state = 'active' or (state = 'inactive' and kind = 'listing' and (is_sure or removed_on is null))
                as is_shown_at_first
        from {watch_pairs}
        where case
            when was is null then true
            when state = 'active' and was = 'active'
                then (is_sure and not was_sure) or coalesce(kind = 'clearing' and hectares >= was_hectares + 1, false)
            when state = 'absent' then was = 'active' and (not is_blind or reason is not null)
            when state = 'inactive' then was != 'inactive' and not is_unconfirmed_end
            else true
        end
    ),

    named as (
        select
            *,
            case
                when kind = 'scope' then null
                when is_first_look or (is_first_load and was is null)
                    then if(is_shown_at_first, 'baseline', null)
                when was is null and state = 'active'
                    then if(is_dated_since or is_settled, {{ news }}, 'baseline')
                when was is null and kind = 'partner'
                    then if(state = 'inactive' and is_dated_since, 'partner_left', null)
                when was is null and is_shown_at_first
                    then if(is_dated_since or (is_settled and removed_on is null), 'new_entry', 'baseline')
                when was is null then null

                when state = 'active' and was = 'active' and kind in ('listing', 'land') then 'confirmed'
                when state = 'active' and was = 'active'
                    then if(kind = 'clearing' and hectares < was_hectares + 1, 'confirmed', {{ news }})
                when state = 'active' and was = 'absent' and was_reason = 'holder_left' then {{ news }}
                when state = 'active' and (was = 'absent' or (is_set_back and not is_dated_since))
                    then 'found_again'
                when state = 'active' then {{ news }}

                -- That the holding company has left is said once, and not for each of its partners.
                when reason = 'holder_left' then null
                when state = 'absent' or reason is not null or (is_set_back and not is_dated_since)
                    then if(was = 'active', 'no_longer_found', null)
                when was = 'absent' and (was_change is null or was_reason in ('dismissed', 'set_aside')) then null
                when kind = 'partner' then 'partner_left'
                else 'lifted'
            end as called
        from differing
    )

    select
    {% for name in watch_columns('watch_findings') if name not in ('look_number', 'noticed_on', 'noticed_at') %}
        {% if name == 'change' %}
            called
        {% elif name == 'reason' %}
            case
                when reason is not null then reason
                when called = 'baseline' and is_first_look then 'first_look'
                when called in ('baseline', 'no_longer_found', 'found_again') and is_set_back then 'withdrawn'
                when called = 'baseline' then 'first_load'
            end
        {% elif name == 'change_number' %}
            (select coalesce(max(past.change_number), 0) from {past_findings} as past)
            + row_number() over (order by watch_id, kind, source, tier, entry_id, related_name, finding_key)
        {% else %}
            {{ name }}
        {% endif %}
        as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from named
{% endmacro %}
