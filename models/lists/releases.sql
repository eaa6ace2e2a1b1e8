{# A new release changes its list's staging table, which makes dbt build this model again. #}
{% do listed_rows(['list']) %}

with declared as (
    select distinct
        list,
        states_its_date
    from ({{ declared_lists() }})
),

days as (
    select
        accepted.list,
        accepted.release_date,
        -- Porteira's first version did not note who dated a release.
        countif(coalesce(accepted.dated_by = 'nobody', not declared.states_its_date)) = 0
            as is_date_known
    from ({{ list_releases() }}) as accepted
    inner join declared on accepted.list = declared.list
    group by accepted.list, accepted.release_date
)

select
    list,
    release_date,
    is_date_known,
    max(if(is_date_known, release_date, null)) over (partition by list order by release_date)
        as last_known_date
from days
