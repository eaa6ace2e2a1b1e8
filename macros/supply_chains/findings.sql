{# The kinds of exposure, the gravest first. A head that has several is counted under the first. #}
{% macro exposure_kinds() %}
    {{ return([
        'on_farm', 'in_municipality', 'place_unknown', 'elsewhere', 'own_sanction', 'owner_listed',
        'officer_listed', 'representative_listed', 'fund_manager_listed',
    ]) }}
{% endmacro %}


{# The kinds of lead, the most specific first. #}
{% macro lead_kinds() %}
    {{ return([
        'pass_through', 'name_and_digits', 'name_and_place', 'listed_farm', 'uncertain_dates',
        'listed_later', 'unreviewed_link', 'listed_gathering', 'renamed_farm', 'incomplete_permit',
    ]) }}
{% endmacro %}


{% macro kind_rank(kind) -%}
    case {{ kind }}
        {%- for known in exposure_kinds() + lead_kinds() + ['past_event'] %}
            when '{{ known }}' then {{ loop.index }}
        {%- endfor %}
    end
{%- endmacro %}


{# What a report leads with: the supplier's own listing, on that farm or in its municipality. #}
{% macro is_headline(kind) -%}
    {{ kind }} in ('on_farm', 'in_municipality')
{%- endmacro %}


{# Embargoes and forced-labour listings say where the offence was. Other sanctions do not. #}
{% macro is_about_a_place(subject) -%}
    {{ subject }} in ('environment', 'labour')
{%- endmacro %}


{# Where a row of `adverse_entries` lies, seen from a farm. Null for an entry about no place. #}
{% macro place_of(entry, farm) -%}
    case
        when not {{ is_about_a_place(entry ~ '.subject') }} then null
        when {{ entry }}.geocode = {{ farm }}.geocode and {{ entry }}.farm_key = {{ farm }}.farm_key
            then 'on_farm'
        when {{ entry }}.geocode = {{ farm }}.geocode then 'in_municipality'
        when {{ entry }}.geocode != {{ farm }}.geocode or {{ entry }}.state != {{ farm }}.state
            then 'elsewhere'
        else 'place_unknown'
    end
{%- endmacro %}


{% macro has_finding(finding=none) -%}
    movement_key in (
        select movement_key from {{ ref('movement_findings') }}
        {%- if finding %} where finding = '{{ finding }}'{% endif %}
    )
{%- endmacro %}


{# Holds for the movements that have a finding, or may hide one behind a break. #}
{% macro is_flagged() -%}
    movement_key in (select reached_key from {{ ref('flagged_movements') }})
{%- endmacro %}


{# Those movements among one tier's `lots`. #}
{% macro flagged_among(lots, chain) %}
    {{ tier_movements('(select * from ' ~ lots ~ ' where ' ~ is_flagged() ~ ')', chain, for_findings=true) }}
{% endmacro %}


{#
    A row for each of the `movements`, which are rows of `flagged_among`, and list entry that touches
    its origin: an exposure, a lead or a past event. A seller behind a break is a lead, in tiers up
    to `depth`. `plant_key` and `year` are null unless `chain` has them.
#}
{% macro findings_in(movements, chain, depth) %}
    with reached as (
        select * replace (through_gathering or is_unseen as through_gathering) from {{ movements }}
    ),

    stepped as (
        select
            reached.* replace (
                reached.tier + if(reached.is_unseen, 0, 1) as tier,
                flagged.movement_key as movement_key,
                flagged.origin_key as origin_key,
                reached.route || flagged.further_route as route,
                cast(null as {{ column_type('float64') }}) as head,
                flagged.permit_head as permit_head,
                if(
                    flagged.permit_head < coalesce(reached.head_at_most, {{ unknown_head() }}),
                    flagged.permit_head,
                    reached.head_at_most
                ) as head_at_most,
                reached.through_gathering or flagged.further_route like ',%,%' as through_gathering
            ),
            flagged.break_kind
        from reached
        inner join {{ ref('flagged_movements') }} as flagged on reached.movement_key = flagged.reached_key
        where flagged.break_kind is not null
    ),

    guesses as (
        select * from stepped
        where tier <= {{ depth }}
        qualify row_number() over (
            partition by {{ (chain + ['tier', 'movement_key']) | join(', ') }} order by route
        ) = 1
    ),

    shown as (
        select *, cast(null as string) as break_kind from reached

        union all

        -- A permit that the walk reaches needs no guess across a break.
        select guesses.* from guesses
        left join reached
            on guesses.tier = reached.tier and guesses.movement_key = reached.movement_key
            {% for column in chain -%}
                and coalesce(guesses.{{ column }}, 0) = coalesce(reached.{{ column }}, 0)
            {% endfor %}
        where reached.movement_key is null
    ),

    judged as (
        select
            shown.*,
            found.entry_key,
            found.list,
            found.subject,
            found.link_tier,
            shown.is_unseen and shown.break_kind is null as is_gathering,
            -- A gathering is no supplier, so its own listing is something to check.
            coalesce(
                shown.break_kind,
                if(shown.is_unseen and found.finding = 'exposure', 'listed_gathering', found.kind)
            ) as kind,
            if(
                shown.break_kind is not null or (shown.is_unseen and found.finding = 'exposure'),
                'lead',
                found.finding
            ) as finding
        from shown
        inner join {{ ref('movement_findings') }} as found on shown.movement_key = found.movement_key
        where shown.break_kind is null or found.finding != 'past_event'
    )

    {{ finding_rows('judged', chain) }}
{% endmacro %}


{#
    Of findings that were walked a year at a time, holds for those that one walk of all years finds:
    a lead across a break lapses where any year has a sure route, or a guess that comes first.
#}
{% macro is_lasting() -%}
    rank() over (
        partition by plant_key, tier, movement_key, kind = 'pass_through'
        order by if(kind in ('renamed_farm', 'incomplete_permit'), route, '')
    ) = 1
{%- endmacro %}


{# The columns that all findings have, from movements of a walk that are joined to their entries. #}
{% macro finding_rows(judged, chain, same_owner='cast(null as bool)') %}
    {% set delivery_key = 'cast(' ~ array_item('movement_keys', 0) ~ ' as int64)' %}
    select
        {% for column in ['plant_key', 'year'] %}
            {{ column if column in chain else 'cast(null as int64)' }} as {{ column }},
        {%- endfor %}
        species,
        tier,
        movement_key,
        origin_key,
        route,
        cast({{ array_item('movement_keys', 'nullif(array_length(movement_keys), 1) - 2') }} as int64)
            as onward_key,
        {{ delivery_key }} as delivery_key,
        {{ day_of_key(delivery_key) }} - {{ day_of_key('movement_key') }} as days_to_plant,
        through_gathering,
        changes_owner,
        permit_head,
        head_at_most,
        destination_herd,
        herd_at_most,
        {{ published_head('head') }} as head,
        entry_key,
        list,
        subject,
        finding,
        kind,
        link_tier,
        is_gathering,
        {{ same_owner }} as same_owner
    from (select *, split(route, ',') as movement_keys from {{ judged }})
{% endmacro %}


{# Orders the rows of one permit, in one tier and chain, so that the first is where its head counts. #}
{% macro gravest_first() -%}
    (
        partition by if(finding = 'lead', kind, finding), tier, movement_key, delivery_key
        order by {{ by_gravity() }}
    )
{%- endmacro %}


{% macro by_gravity(findings=none) -%}
    {% set of = findings ~ '.' if findings else '' -%}
    {{ kind_rank(of ~ 'kind') }}, not {{ is_about_a_place(of ~ 'subject') }}, {{ of }}subject, {{ of }}entry_key
{%- endmacro %}
