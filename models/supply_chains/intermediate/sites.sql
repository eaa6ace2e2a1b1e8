{# More owners than this under one code are a settlement, or a placeholder. #}
{% set most_owners = 10 %}
{% set tallies = [
    'permits', 'arrivals', 'farm_arrivals', 'gathering_arrivals', 'cattle_gathering_arrivals',
    'called_gathering', 'plant_returns', 'slaughtered_head', 'head_for_export', 'head_sent',
    'head_sold', 'head_sent_for_export',
] %}

with parties as (
    select
        party_key,
        {% for tally in tallies %}
            sum({{ tally }}) as {{ tally }},
        {% endfor %}
        min(holding_id) as holding_id,
        min(code_key) as code_key,
        min(owner_root) as owner_root,
        min(cnpj_root) is not null as is_company,
        coalesce(starts_with(min(code_key), min(town)), false) as has_farm_code,
        coalesce(
            min(if(length(code_key) >= 3, town || '|' || code_key, null)),
            min(holding_id),
            cast(party_key as string)
        ) as place,
        {{ any_true('is_slaughter') }} as slaughters,
        {{ any_true("role = 'export'") }} as receives_exports,
        {{ any_true('is_named_gathering') }} as is_named_gathering
    from {{ ref('end_spellings') }}
    group by party_key
),

places as (
    select
        place,
        min(party_key) as site_key,
        count(owner_root) as owners,
        min(holding_id) is not null and sum(slaughtered_head) = 0 as may_gather,
        -- Its type or its name says so, or nearly all of many permits of cattle do.
        2 * sum(called_gathering) >= sum(permits)
        or (
            {{ any_true('is_named_gathering') }}
            and 2 * sum(gathering_arrivals) > sum(farm_arrivals)
        )
        or sum(cattle_gathering_arrivals) >= greatest(20, 0.9 * sum(arrivals)) as is_venue,
        2 * sum(gathering_arrivals) >= greatest(sum(arrivals), 1) as hosts_gatherings,
        {{ any_true('slaughters') }} or sum(plant_returns) > 0 as is_plant,
        {{ any_true('is_company') }} and sum(farm_arrivals) = 0
        and sum(slaughtered_head) >= greatest(sum(head_sent), 1) as is_only_plant,
        -- Farms receive animals for export too. They send them on to the port, or sell cattle, or
        -- have a farm's code and next to no arrivals.
        {{ any_true('receives_exports') }}
        and 10 * sum(head_sent_for_export) <= sum(head_for_export)
        and 2 * sum(head_sold) <= sum(head_for_export)
        and (sum(arrivals) >= 5 or {{ any_true('is_company or not has_farm_code') }}) as is_port
    from parties
    group by place
),

sites as (
    select
        *,
        may_gather and (is_venue or hosts_gatherings) as is_gathering
    from places
)

select
    parties.party_key,
    parties.code_key,
    sites.is_gathering,
    sites.is_plant,
    sites.is_only_plant,
    sites.is_port,
    sites.may_gather and sites.is_venue as is_venue,
    parties.holding_id is not null as is_holding,
    parties.farm_arrivals > 0 as buys,
    sites.owners > {{ most_owners }} and not sites.is_gathering as is_shared_code,
    if(
        sites.owners > {{ most_owners }} and not sites.is_gathering,
        parties.party_key,
        sites.site_key
    ) as site_key,
    if(parties.holding_id is null, null, {{ md5_hex('parties.place') }}) as site_id,
    if(parties.owner_root is null, null, dense_rank() over (order by parties.owner_root))
        as owner_key
from parties
inner join sites on parties.place = sites.place
