{# Runs two texts that `lookup_queries` stores, so that each build proves them on its warehouse. #}
{{ config(tags='linking') }}

with written_ids as (
    select
        '1|0' as subject_id,
        'id' as column_kind,
        '1,12223E+13' as written,
        true as is_expected,
        false as is_guess,
        cast(null as string) as as_cnpj
),

spellings as (
    {{ screening_numbers() | replace('{written_ids}', 'written_ids') }}
),

screened as (
    {{ screening_ids()
        | replace('{written_ids}', 'written_ids')
        | replace('{numbers}', 'spellings') }}
)

select count(*) as doubted_ids
from screened
where doubt = 'destroyed_id'
having count(*) != 1
