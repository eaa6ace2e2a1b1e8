{% set day = 'movements.transport_date' %}
{# A listing may have held on the day of a permit that has no date. #}
{% set may_have_held -%}
    coalesce({{ possibly_in_force_on('entries', day) }}, true)
{%- endset %}

with linked as (
    select
        movements.movement_key,
        entries.entry_key,
        entries.list,
        entries.subject,
        'link' as basis,
        links.place,
        links.relation,
        links.matched_on,
        links.link_tier,
        links.owner_name,
        links.owner_role,
        links.depth,
        case
            when links.link_tier = 'candidate' then if({{ may_have_held }}, 'unreviewed_link', null)
            when {{ in_force_on('entries', day) }}
                then if(
                    links.relation = 'self',
                    coalesce(links.place, 'own_sanction'),
                    links.relation || '_listed'
                )
            when {{ may_have_held }} then 'uncertain_dates'
            when {{ is_past_event('entries') }}
                then if(entries.starts_on > {{ day }}, null, 'past_event')
            when
                {{ day_number('entries.in_force_from') }} - {{ day_number(day) }}
                between 1 and {{ whole_number_var('listed_later_days') }}
                then 'listed_later'
        end as kind
    from {{ ref('movements') }} as movements
    inner join {{ ref('linked_entries') }} as links on movements.origin_key = links.party_key
    inner join {{ ref('adverse_entries') }} as entries on links.entry_key = entries.entry_key
    where coalesce({{ linked_on('links', day) }}, true)
),

fitting as (
    select
        movements.movement_key,
        entries.entry_key,
        entries.list,
        entries.subject,
        fits.basis,
        fits.place,
        cast(null as string) as relation,
        cast(null as string) as matched_on,
        cast(null as string) as link_tier,
        cast(null as string) as owner_name,
        cast(null as string) as owner_role,
        0 as depth,
        fits.kind
    from {{ ref('movements') }} as movements
    inner join {{ ref('fitting_entries') }} as fits on movements.origin_key = fits.party_key
    inner join {{ ref('adverse_entries') }} as entries on fits.entry_key = entries.entry_key
    where {{ may_have_held }}
),

found as (
    select * from linked
    where kind is not null

    union all

    select * from fitting
)

select
    *,
    case
        when {{ kind_rank('kind') }} <= {{ exposure_kinds() | length }} then 'exposure'
        when kind = 'past_event' then 'past_event'
        else 'lead'
    end as finding
from found
-- Of several ties to one entry, the gravest, surest and shortest is kept.
qualify row_number() over (
    partition by movement_key, entry_key
    order by
        {{ kind_rank('kind') }},
        {{ tier_rank('link_tier') }},
        depth,
        coalesce(owner_name, ''),
        coalesce(owner_role, '')
) = 1
