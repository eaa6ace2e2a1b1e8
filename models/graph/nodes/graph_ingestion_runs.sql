{# A new landing changes one of these, which is what makes dbt build this model again. #}
-- depends_on: {{ ref('companies') }}
-- depends_on: {{ ref('coverage') }}
-- depends_on: {{ ref('holdings') }}
-- depends_on: {{ ref('links') }}
-- depends_on: {{ ref('proceedings') }}
-- depends_on: {{ ref('records') }}

with releases as (
    {{ accepted_releases() }}
),

runs as (
    select
        source_name,
        release_date,
        load_version
    from releases

    union distinct

    select
        'gta' as source_name,
        cast(null as date) as release_date,
        substr(dataset, 5) as load_version
    from {{ source('landed', 'landings') }}
    where starts_with(dataset, 'gta_')
)

select
    source_name,
    release_date,
    load_version,
    source_name || ':' || load_version as run_id
from runs
