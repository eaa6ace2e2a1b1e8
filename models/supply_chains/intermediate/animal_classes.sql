{% set days_in_month = 30.4375 %}

with written as (
    select distinct
        species,
        sex,
        lower_age,
        upper_age
    from ({{ permit_strata('select species, animals from ' ~ supply_chain_permits()) }})
),

classes as (
    select distinct
        {{ species_key('species') }} as species,
        {{ class_columns() }}
    from written
    where {{ species_key('species') }} is not null
)

select
    *,
    row_number() over (order by species, sex, lower_age, upper_age) as class_key,
    dense_rank() over (order by species) as species_key,
    lower_age > 0 or upper_age < {{ oldest_age() }} as has_age,
    cast(floor(lower_age * {{ days_in_month }}) as int64) as youngest_days,
    -- An animal of 12 months is up to a day short of 13.
    cast(floor((upper_age + 1) * {{ days_in_month }}) as int64) as oldest_days
from classes
