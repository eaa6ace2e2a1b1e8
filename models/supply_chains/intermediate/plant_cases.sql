with bits as ({{ list_bits() }}),

guesses as (
    select
        plant_key,
        tier,
        movement_key,
        route
    from {{ ref('plant_findings') }}
    where kind in (select flagged.break_kind from {{ ref('flagged_movements') }} as flagged)
),

-- Over all years, a lead across a break lapses if another year reaches that permit more surely.
lapsed_guesses as (
    select distinct guesses.*
    from guesses
    inner join {{ ref('plant_findings') }} as rivals
        on
            guesses.plant_key = rivals.plant_key
            and guesses.tier = rivals.tier
            and guesses.movement_key = rivals.movement_key
    left join guesses as other_guesses
        on rivals.route = other_guesses.route and rivals.tier = other_guesses.tier
    where
        rivals.kind != 'pass_through'
        and (other_guesses.route is null or rivals.route < guesses.route)
)

select
    findings.plant_key,
    findings.species,
    findings.year,
    findings.tier,
    findings.origin_key,
    if(findings.finding = 'lead', findings.kind, null) as lead_kind,
    bit_or(bits.list_bit) as lists,
    bit_or(if(lapsed_guesses.route is null, bits.list_bit, 0)) as lasting_lists
from {{ ref('plant_findings') }} as findings
inner join bits on findings.list = bits.list
left join lapsed_guesses
    on
        findings.movement_key = lapsed_guesses.movement_key
        and findings.tier = lapsed_guesses.tier
        and findings.route = lapsed_guesses.route
        and findings.kind != 'pass_through'
where findings.finding != 'past_event'
group by 1, 2, 3, 4, 5, 6
