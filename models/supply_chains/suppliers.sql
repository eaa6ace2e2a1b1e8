{% set chain, first_lots = named_chain(), named_deliveries() %}

{% for lots in [first_lots, '(' ~ next_tier(first_lots, chain, routes=false) ~ ')'] %}
    select
        supply.plant_id,
        supply.plant_tax_number,
        supply.plant_name,
        supply.species,
        supply.year,
        cast({{ loop.index }} as int64) as tier,
        {{ party_columns('supplier', 'supplier_id') }},
        supplier.code,
        supply.head,
        supply.head_at_most,
        supply.is_possible_only,
        supply.through_gathering,
        supply.changes_owner,
        supply.permit_head,
        supply.permits
    from ({{ supply_by_origin('(' ~ tier_movements(lots, chain) ~ ')', chain) }}) as supply
    inner join {{ ref('parties') }} as supplier on supply.origin_key = supplier.party_key
    where supply.is_known
    {{ 'union all' if not loop.last }}
{% endfor %}
