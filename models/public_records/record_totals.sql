with totals as (
    select
        source,
        kind,
        subject_id,
        document,
        document_kind,
        party,
        name,
        other_document,
        other_name,
        count(*) as records,
        sum(amount) as amount,
        countif(not_counted is not null) as records_not_counted,
        min(date) as first_date,
        max(date) as last_date,
        max(load_version) as load_version
    from {{ ref('records') }}
    where subject_id is not null
    group by all
)

select
    {{ md5_hex(
        "source || '|' || kind || '|' || coalesce(document, '') || '|' || coalesce(name, '') || '|'
        || coalesce(other_document, '') || '|' || coalesce(other_name, '')"
    ) }} as total_id,
    * replace (cast(records_not_counted as int64) as records_not_counted)
from totals
{{ looked_up_by('subject_id') }}
