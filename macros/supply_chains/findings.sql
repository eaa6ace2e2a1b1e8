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
        'listed_later', 'unreviewed_link',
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


{# The lots behind the lots `reached` that could get to the plant within `pass_through_days`. #}
{% macro quick_tier(reached, condition='true') %}
    {% set delivery_key = 'cast(' ~ regexp_group('onward_route', '^([^,]+)') ~ ' as int64)' %}
    select * from ({{ next_tier(reached, ['plant_key', 'year'], condition, pass_through_days()) }})
    where {{ integer_division(delivery_key, keys_in_day()) }} - day_number <= {{ pass_through_days() }}
{% endmacro %}


{% macro has_finding(finding=none) -%}
    movement_key in (
        select movement_key from {{ ref('movement_findings') }}
        {%- if finding %} where finding = '{{ finding }}'{% endif %}
    )
{%- endmacro %}


{#
    A row per movement of the tiers `reached` and list entry that touches its origin: an exposure,
    a lead or a past event. `plant_key` and `year` are null unless the walk kept them apart.
#}
{% macro findings_in(reached, by_plant=true) %}
    select
        {% for column in ['plant_key', 'year'] %}
            {{ 'reached.' ~ column if by_plant else 'cast(null as int64)' }} as {{ column }},
        {%- endfor %}
        {% for column in [
            'species', 'tier', 'movement_key', 'origin_key', 'route', 'onward_key', 'delivery_key',
            'days_to_plant', 'through_gathering', 'changes_owner', 'permit_head', 'head_at_most',
            'destination_herd', 'herd_at_most',
        ] %}
            reached.{{ column }},
        {%- endfor %}
        {{ published_head('reached.head') }} as head,
        found.entry_key,
        found.list,
        found.subject,
        found.finding,
        found.kind,
        found.link_tier,
        cast(null as bool) as same_owner
    from {{ reached }} as reached
    inner join {{ ref('movement_findings') }} as found on reached.movement_key = found.movement_key
    -- An auction is no supplier.
    where not reached.is_unseen
{% endmacro %}


{# Orders the rows of one permit, in one tier and chain, so that the first is where its head counts. #}
{% macro gravest_first() -%}
    (
        partition by if(finding = 'lead', kind, finding), tier, movement_key, delivery_key
        order by {{ kind_rank('kind') }}, not {{ is_about_a_place('subject') }}, subject, entry_key
    )
{%- endmacro %}
