{#
    What each list can say of each row of `totals`, which come from `sum_up`. `status` says whether
    the list could speak for all those permits, and `result` what may be claimed.
#}
{% macro check_lists(totals) %}
    with lists as (
        select
            *,
            {{ day_number('covers_from') }} as first_covered,
            {{ day_number('clears_until') }} as last_covered
        from {{ ref('checkable_lists') }}
    ),

    compared as (
        select
            totals.*,
            lists.*,
            {{ is_among('lists.list', 'totals.exposed_lists') }} as is_exposed,
            {{ is_among('lists.list', 'totals.uncertain_lists') }} as is_uncertain,
            coalesce(
                lists.obstacle is null
                and totals.unchecked_permits < totals.permits
                and totals.first_day <= lists.last_covered
                and totals.last_day >= lists.first_covered,
                false
            ) as covers_some,
            {{ list_gap('lists', date_of_day('totals.first_day'), date_of_day('totals.last_day')) }}
                as gap
        from {{ totals }} as totals
        cross join lists
    ),

    judged as (
        select
            *,
            case
                when not covers_some then 'not checked'
                when gap is null and unchecked_permits = 0 and not is_uncertain then 'checked'
                else 'partly checked'
            end as status,
            case
                when obstacle is not null then obstacle
                when unchecked_permits = permits then 'the permits lack a date or a valid tax number'
                when covers_some and is_uncertain
                    then 'a supplier has a listing of uncertain dates, which may have held'
                when gap = 'incomplete' then 'some of its files were never loaded'
                when gap = 'undated' then 'the date of its release is not known'
                when gap is not null then 'permits fall outside the dates that it covers'
                when unchecked_permits > 0 then 'some permits lack a date or a valid tax number'
            end as reason
        from compared
    )

    select
        *,
        case
            when is_exposed then 'exposed'
            when open_leads > 0 then 'leads open'
            when status = 'checked' then 'none found'
            else status
        end as result
    from judged
{% endmacro %}


{#
    One row of `check_lists` for each value of `by`: that whose `result` stands for all the lists.
    Where environmental lists are consulted, lists of other subjects alone clear no chain.
#}
{% macro conclude(checks, by) %}
    select
        * replace (
            if(checks.result = 'none found' and lacks_environment, 'partly checked', checks.result)
                as result
        )
    from (
        select
            *,
            min(if(subject = 'environment', if(result = 'none found', 0, 1), null))
            over (partition by {{ by }}) = 1 as lacks_environment
        from {{ checks }}
        -- The registry lists no one, so it clears no one.
        where list != 'owners'
    ) as checks
    qualify row_number() over (
        partition by {{ by }}
        order by
            checks.result != 'exposed', checks.result != 'leads open',
            checks.result != 'none found', checks.result != 'partly checked', list
    ) = 1
{% endmacro %}


{% macro is_among(word, words) -%}
    strpos(' ' || {{ words }} || ' ', ' ' || {{ word }} || ' ') > 0
{%- endmacro %}


{# No list can speak for a permit with no date, or whose seller has no valid tax number on record. #}
{% macro unchecked_permits(supply, origin) -%}
    if(
        {{ origin }}.listing_key is null,
        {{ supply }}.permits,
        least({{ supply }}.permits, {{ supply }}.undated_permits + {{ supply }}.unseen_permits)
    )
{%- endmacro %}
