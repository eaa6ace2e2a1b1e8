with words as (
    select
        word,
        count(*) as uses
    from (
        select word from {{ ref('registry_words') }}
        union all
        select word from {{ ref('subject_words') }}
    ) as indexed
    where word >= '0'
    group by word
)

select * from ({{ with_spelling_facts('words', 'uses') }})
