with declared as (
    select distinct
        list,
        keeps_ended_entries,
        longest_gap_days
    from ({{ declared_lists() }})
),

published as (
    select
        list,
        min(starts_on) as earliest_start,
        -- Older than the newest release when some of a list's files were loaded without the others.
        min(release_date) as oldest_part
    from ({{ listed_rows(['list', 'starts_on', 'release_date'], where='is_current') }})
    group by list
),

gaps as (
    select
        releases.list,
        releases.release_date,
        if(declared.keeps_ended_entries, published.earliest_start, null) as earliest_start,
        -- A listing may have come and gone unseen in a longer gap.
        not declared.keeps_ended_entries and {{ dbt.datediff(
            'lag(releases.release_date) over (partition by releases.list order by releases.release_date)',
            'releases.release_date',
            'day'
        ) }} > declared.longest_gap_days as follows_long_gap
    from {{ ref('releases') }} as releases
    inner join declared on releases.list = declared.list
    inner join published on releases.list = published.list
    where releases.is_date_known and releases.release_date <= published.oldest_part
),

series as (
    select
        *,
        countif(follows_long_gap) over (partition by list order by release_date) as gaps_before
    from gaps
)

select
    list,
    least(min(release_date), coalesce(min(earliest_start), min(release_date))) as covers_from,
    max(release_date) as covers_until
from series
group by list, coalesce(gaps_before, 0)
