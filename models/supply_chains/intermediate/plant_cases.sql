with bits as ({{ list_bits() }}),

findings as (
    select
        plant_key,
        species,
        year,
        tier,
        origin_key,
        list,
        if(finding = 'lead', kind, null) as lead_kind,
        {{ is_lasting() }} as is_lasting
    from {{ ref('plant_findings') }}
    where finding != 'past_event'
)

select
    findings.plant_key,
    findings.species,
    findings.year,
    findings.tier,
    findings.origin_key,
    findings.lead_kind,
    bit_or(bits.list_bit) as lists,
    bit_or(if(findings.is_lasting, bits.list_bit, 0)) as lasting_lists
from findings
inner join bits on findings.list = bits.list
group by 1, 2, 3, 4, 5, 6
