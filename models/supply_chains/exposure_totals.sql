with totals as (
    {{ sum_by_kind(counted_exposures(), by='plant_key, species, year, tier', is_by_chain=true) }}
)

select
    {{ plant_columns('plant') }},
    totals.species,
    totals.year,
    totals.tier,
    totals.kind,
    totals.subject,
    totals.is_headline,
    totals.suppliers,
    totals.probable_suppliers,
    totals.permit_count as permits,
    totals.total_head as head,
    totals.total_at_most as head_at_most
from totals
inner join {{ ref('parties') }} as plant on totals.plant_key = plant.party_key
