with declared as (
    select
        declared.list,
        declared.title,
        declared.subject,
        declared.identifies_by,
        declared.is_sanction,
        declared.keeps_ended_entries,
        cast(declared.max_age_days as int64) as max_age_days,
        string_agg(
            case
                -- Anyone may be in a row that could not be read.
                when rejects.row_count > 0 then 'the rows in raw.' || rejects.table_name
                when declared.may_be_empty or landings.row_count > 0 then null
                else declared.table_name
            end, ', '
            order by declared.table_name
        ) as missing_tables
    from ({{ declared_lists() }}) as declared
    left join {{ source('landed', 'landings') }} as landings
        on declared.table_name = landings.table_name
    left join {{ source('landed', 'landings') }} as rejects
        on declared.table_name || '__rejects' = rejects.table_name
    group by all
),

listed as (
    {{ listed_rows(
        ['list', 'is_adverse', 'period', 'copies', 'document_kind', 'release_date', 'load_version'],
        where='is_current'
    ) }}
),

published as (
    select
        listed.list,
        count(*) as entries,
        countif(listed.is_adverse) as adverse_entries,
        countif(listed.document_kind = 'masked_cpf') > countif(listed.document_kind = 'cpf')
            as masks_cpfs,
        sum(if(listed.period = 1, listed.copies - 1, 0)) as duplicate_rows,
        max(listed.release_date) as release_date,
        max(listed.load_version) as load_version,
        countif(releases.is_date_known) = count(*) as is_date_known
    from listed
    left join {{ ref('releases') }} as releases
        on listed.list = releases.list and listed.release_date = releases.release_date
    group by listed.list
),

series as (
    select
        list,
        count(*) as releases,
        min(if(is_date_known, release_date, null)) as first_release_date
    from {{ ref('releases') }}
    group by list
),

last_periods as (
    select
        list,
        max(covers_from) as covers_from,
        max(covers_until) as covers_until
    from {{ ref('covered_periods') }}
    group by list
)

select
    declared.list,
    declared.title,
    declared.subject,
    declared.is_sanction,
    declared.keeps_ended_entries,
    declared.max_age_days,
    declared.missing_tables,
    series.first_release_date,
    published.load_version,
    last_periods.covers_from,
    last_periods.covers_until,
    -- A publisher that starts to mask CPFs can no longer clear anyone by the number alone.
    if(
        declared.identifies_by = 'document' and published.masks_cpfs,
        'masked_document',
        declared.identifies_by
    ) as identifies_by,
    cast(coalesce(published.adverse_entries, 0) as int64) as adverse_entries,
    cast(coalesce(published.duplicate_rows, 0) as int64) as duplicate_rows,
    cast({{ dbt.dateadd(
        'day', 'if(published.is_date_known, declared.max_age_days, 0)', 'last_periods.covers_until'
    ) }} as date) as clears_until,
    if(published.is_date_known, published.release_date, null) as release_date,
    coalesce(published.is_date_known, false) as is_date_known,
    coalesce(published.entries, 0) as entries,
    published.entries is not null as is_loaded,
    coalesce(series.releases, 0) as releases
from declared
left join published on declared.list = published.list
left join series on declared.list = series.list
left join last_periods on declared.list = last_periods.list
