with landings as (
    select * from {{ source('landed', 'landings') }}
),

declared as (
    {{ declared_records() }}
),

sources as (
    select
        declared.source,
        declared.title,
        cast(coalesce(sum(rejects.row_count), 0) as int64) as rejected_rows,
        nullif(declared.evidence, '') as evidence,
        nullif(declared.leaves_out, '') as leaves_out,
        string_agg(
            if(declared.may_be_empty or landed.row_count > 0, null, declared.table_name), ', '
            order by declared.table_name
        ) as missing_tables
    from declared
    left join landings as landed on declared.table_name = landed.table_name
    left join landings as rejects on declared.table_name || '__rejects' = rejects.table_name
    group by declared.source, declared.title, declared.evidence, declared.leaves_out
),

releases as (
    select
        source_name,
        max(if(dated_by = 'nobody', null, release_date)) as release_date
    from ({{ accepted_releases() }})
    group by source_name
),

periods as (
    select
        source,
        period,
        count(*) as records,
        countif(party is not null) as with_document,
        countif(subject_id is null) as naming_nobody,
        countif(fault is not null) as with_fault,
        min(date) as first_date,
        max(date) as last_date
    from {{ ref('records') }}
    group by source, period
),

counts as (
    select
        source,
        cast(sum(records) as int64) as records,
        cast(sum(with_document) as int64) as with_document,
        cast(sum(naming_nobody) as int64) as naming_nobody,
        cast(sum(with_fault) as int64) as with_fault,
        string_agg(period, ', ' order by period) as periods,
        min(first_date) as first_date,
        max(last_date) as last_date
    from periods
    group by source
)

select
    sources.source,
    sources.title,
    sources.evidence,
    sources.leaves_out,
    sources.missing_tables,
    counts.periods,
    releases.release_date,
    counts.first_date,
    counts.last_date,
    sources.rejected_rows,
    counts.source is not null as is_loaded,
    sources.leaves_out is null and sources.missing_tables is null and sources.rejected_rows = 0
    and coalesce(counts.with_document = counts.records, false) as nothing_found_means_none,
    coalesce(counts.records, 0) as records,
    coalesce(counts.with_document, 0) as records_with_document,
    coalesce(counts.naming_nobody, 0) as records_naming_nobody,
    coalesce(counts.with_fault, 0) as records_with_fault
from sources
left join releases on sources.source = releases.source_name
left join counts on sources.source = counts.source
