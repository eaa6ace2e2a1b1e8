with releases as (
    select
        release_date,
        lag(release_date) over (order by release_date) as previous_date
    from (select distinct release_date from ({{ accepted_releases('cnpj_partners') }}))
)

-- A partner who left before the first release, or came and went in a long gap, is in none.
select
    true as is_date_known,
    cast(null as string) as missing_tables,
    count(*) > 0 and exists (select 1 from {{ ref('companies') }}) as is_loaded,
    max(if(
        coalesce({{ is_long_registry_gap('previous_date', 'release_date') }}, true),
        release_date,
        null
    )) as covers_from,
    max(release_date) + {{ longest_registry_gap() }} as clears_until
from releases
