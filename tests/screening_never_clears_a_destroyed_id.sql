{# Runs the texts that `lookup_queries` stores, so that each build proves them on its warehouse. #}
{{ config(tags='linking') }}

with cells as (
    {{ screening_cells() | replace('$items', "'1|0|self|id|1,12223E+13'") }}
),

written_ids as (
    {{ screening_written_ids() | replace('{cells}', '(select * from cells)') }}
),

spellings as (
    {{ screening_numbers() | replace('{written_ids}', 'written_ids') }}
),

screened as (
    {{ screening_ids() | replace('{written_ids}', 'written_ids') | replace('{numbers}', 'spellings') }}
)

select count(*) as doubted_ids
from screened
where doubt = 'destroyed_id'
having count(*) != 1
