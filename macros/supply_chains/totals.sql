{#
    What `origins` (rows of `traced_origins`) and their `findings` (rows of `findings_in`) add up to,
    for each value of the columns `by`, which hold no nulls. Head add up only within one tier.

    A lead in any tier leaves the whole chain in doubt, so `open_leads` is counted for each value of
    `leads_by`: the same columns, less the tier. One lead is one kind of doubt about one supplier
    of one tier.
#}
{% macro sum_up(origins, findings, by, leads_by) %}
    {% set supplied %}(
        select
            {{ by }},
            count(distinct if(is_known, origin_key, null)) as suppliers,
            count(distinct if(is_known and not is_possible_only, origin_key, null))
                as likely_suppliers,
            count(distinct if(is_known, origin_key, null))
            - count(distinct if(is_known and not is_possible_only, origin_key, null))
                as possible_suppliers,
            coalesce({{ exact_sum('head') }}, 0) as head,
            coalesce({{ exact_sum('if(is_known, 0, head)') }}, 0) as unknown_head,
            cast(sum(permits) as int64) as permits,
            cast(sum(unchecked_permits) as int64) as unchecked_permits,
            min(first_day) as first_day,
            max(last_day) as last_day
        from {{ origins }} as origins
        group by {{ by }}
    ){% endset %}
    with ranked as (
        select
            *,
            finding = 'exposure' as is_exposure,
            if(row_number() over {{ gravest_first() }} = 1, head, null) as counted_head
        from {{ findings }} as findings
    ),

    found as (
        select
            {{ by }},
            count(distinct if(is_exposure, origin_key, null)) as exposed_suppliers,
            {{ exact_sum('if(is_exposure, counted_head, null)') }} as exposed_head,
            count(distinct if({{ is_headline('kind') }}, origin_key, null)) as headline_suppliers,
            {{ exact_sum('if(' ~ is_headline('kind') ~ ', counted_head, null)') }} as headline_head,
            count(distinct if(finding = 'past_event', origin_key, null)) as past_event_suppliers
        from ranked
        group by {{ by }}
    )

    select
        supplied.*,
        {% for count in ['exposed_suppliers', 'headline_suppliers', 'past_event_suppliers'] %}
            coalesce({{ count }}, 0) as {{ count }},
        {%- endfor %}
        exposed_head,
        headline_head
    from ({{ with_facts_to_check(supplied, findings, by, leads_by) }}) as supplied
    left join found using ({{ by }})
{% endmacro %}


{# Each row of `supplied`, one per value of `by`, with what `check_lists` needs of its findings. #}
{% macro with_facts_to_check(supplied, findings, by, leads_by) %}
    with listed as (
        select
            {{ by }},
            string_agg(distinct if(finding = 'exposure', list, null), ' ') as exposed_lists,
            string_agg(distinct if(kind = 'uncertain_dates', list, null), ' ') as uncertain_lists
        from {{ findings }} as findings
        where finding = 'exposure' or kind = 'uncertain_dates'
        group by {{ by }}
    ),

    doubted as (
        select {{ leads_by }}, count(*) as open_leads
        from (
            select distinct {{ leads_by }}, tier, kind, origin_key
            from {{ findings }} as findings
            where finding = 'lead'
        )
        group by {{ leads_by }}
    )

    select
        supplied.*,
        coalesce(open_leads, 0) as open_leads,
        coalesce(exposed_lists, '') as exposed_lists,
        coalesce(uncertain_lists, '') as uncertain_lists
    from {{ supplied }} as supplied
    left join listed using ({{ by }})
    left join doubted using ({{ leads_by }})
{% endmacro %}


{# Those of `findings` under which a permit's head counts: its gravest row in each tier. #}
{% macro counted_once(findings) -%}
    (select * from {{ findings }} as findings qualify row_number() over {{ gravest_first() }} = 1)
{%- endmacro %}


{# The same of all plants' exposures, where the gravest row of each permit is known already. #}
{% macro counted_exposures() -%}
    (
        select findings.*
        from {{ ref('plant_findings') }} as findings
        inner join {{ ref('finding_evidence') }} as evidence
            on findings.movement_key = evidence.movement_key and findings.entry_key = evidence.entry_key
        where findings.finding = 'exposure' and evidence.is_gravest
    )
{%- endmacro %}


{#
    The head of the `counted` findings for each value of `by`, with the `extra` aggregates. A permit
    has several of those rows only when it reached several plants or years, so never if `by`
    keeps those apart: `is_by_chain`.
#}
{% macro sum_findings(counted, by, extra, is_by_chain=false) %}
    -- No more went on from a buyer than it sent down the chain, however many permits it received.
    with limited as (
        select
            *,
            head_at_most * least(1, herd_at_most / nullif(sum(head_at_most) over (
                partition by {{ by }}, plant_key, year, tier, destination_herd
            ), 0)) as buyer_limit,
            {% if is_by_chain -%}
                true
            {%- else -%}
                row_number() over (partition by {{ by }}, movement_key order by delivery_key) = 1
            {%- endif %} as is_first
        from {{ counted }} as counted
    )

    select
        {{ by }},
        {% for name, aggregate in extra.items() %}{{ aggregate }} as {{ name }}, {% endfor %}
        min({{ kind_rank('kind') }} * 2 + if({{ is_about_a_place('subject') }}, 0, 1)) as gravity,
        {{ any_true(is_headline('kind')) }} as is_headline,
        cast(countif(is_first) as int64) as permit_count,
        {{ published_head(exact_sum('head')) }} as total_head,
        -- One permit with no limit leaves the sum with none.
        if(count(head_at_most) < count(*), null, cast(least(
            round({{ exact_sum('coalesce(buyer_limit, 0)') }}),
            sum(if(is_first, coalesce(permit_head, {{ unknown_head() }}), 0))
        ) as int64)) as total_at_most
    from limited
    group by {{ by }}
{% endmacro %}


{% macro sum_by_kind(counted, by, is_by_chain=false) %}
    {{ sum_findings(counted, by ~ ', kind, subject', {
        'suppliers': 'count(distinct origin_key)',
        'probable_suppliers': "count(distinct if(link_tier = 'probable', origin_key, null))",
    }, is_by_chain) }}
{% endmacro %}


{# A row per supplier and value of `by`, which includes the tier. #}
{% macro sum_by_case(origins, findings, by) %}
    select
        cases.*,
        coalesce(supplied.is_possible_only, false) as is_possible_only
    from ({{ sum_findings(counted_once(findings), by ~ ', origin_key', {
        'has_same_owner': any_true('coalesce(same_owner, false)'),
        'headline_head': exact_sum('if(' ~ is_headline('kind') ~ ', head, null)'),
    }) }}) as cases
    left join (
        select tier, origin_key, not {{ any_true('not is_possible_only') }} as is_possible_only
        from {{ origins }} as origins
        group by tier, origin_key
    ) as supplied on cases.tier = supplied.tier and cases.origin_key = supplied.origin_key
{% endmacro %}


{# Each municipality's head in tiers 1 and 2, and whether it has an exposure of the headline. #}
{% macro sum_by_municipality(origins, findings) %}
    with served as (
        select
            origin.geocode,
            origins.plant_key,
            sum({{ to_fixed_point('if(origins.tier = 1, origins.head, 0)') }}) as direct_head,
            sum({{ to_fixed_point('if(origins.tier = 2, origins.head, 0)') }}) as indirect_head,
            min(origins.tier) as nearest_tier,
            {{ any_true('exposed.origin_key is not null') }} as is_listed
        from {{ origins }} as origins
        inner join {{ ref('parties') }} as origin on origins.origin_key = origin.party_key
        left join (
            select distinct origin_key from {{ findings }} as findings where {{ is_headline('kind') }}
        ) as exposed on origins.origin_key = exposed.origin_key
        group by origin.geocode, origins.plant_key
    ),

    towns as (
        select
            served.geocode,
            min(town.name) as city,
            min(town.state) as state,
            coalesce({{ from_fixed_point('sum(served.direct_head)') }}, 0) as direct_head,
            coalesce({{ from_fixed_point('sum(served.indirect_head)') }}, 0) as indirect_head,
            {{ any_true('served.is_listed') }} as is_listed,
            min({{ distance_km('town', 'site') }}) as distance_km
        from served
        inner join {{ ref('parties') }} as plant on served.plant_key = plant.party_key
        left join {{ ref('municipalities') }} as town on served.geocode = town.geocode
        left join {{ ref('municipalities') }} as site on plant.geocode = site.geocode
        where served.nearest_tier <= 2 or served.is_listed
        group by served.geocode
    )

    select
        *,
        direct_head / nullif(sum(direct_head) over (), 0) as direct_share,
        (direct_head + indirect_head)
        / nullif(sum(direct_head + indirect_head) over (), 0) as share_with_indirect
    from towns
{% endmacro %}


{# The suppliers of each tier, with their names and their head over all the plants and years. #}
{% macro largest_suppliers(origins, most) %}
    {% set totals %}(
        select tier, origin_key, {{ exact_sum('head') }} as head
        from {{ origins }} as origins
        where is_known and not is_possible_only
        group by tier, origin_key
    ){% endset %}
    {{ named_suppliers(
        '(select * from ' ~ totals ~ ' as totals qualify row_number() over '
        ~ '(partition by tier order by coalesce(head, 0) desc, origin_key) <= ' ~ most ~ ')'
    ) }}
{% endmacro %}


{# The straight line between two rows of `municipalities`. #}
{% macro distance_km(first, second) -%}
    {% set earth_radius_km, radians = 6371, ' * acos(-1) / 180' -%}
    round(2 * {{ earth_radius_km }} * asin(sqrt(
        pow(sin(({{ first }}.latitude - {{ second }}.latitude){{ radians }} / 2), 2)
        + cos({{ first }}.latitude{{ radians }}) * cos({{ second }}.latitude{{ radians }})
        * pow(sin(({{ first }}.longitude - {{ second }}.longitude){{ radians }} / 2), 2)
    )), 1)
{%- endmacro %}
