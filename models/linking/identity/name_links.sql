with sought as (
    select
        listings.kind,
        listings.entry_key,
        listings.list,
        listing_names.name,
        listing_names.name_key,
        listing_names.is_weak
    from {{ ref('listings') }} as listings
    inner join {{ ref('listing_names') }} as listing_names
        on listings.entry_key = listing_names.entry_key
    where listings.is_name_only
),

spellings as (
    select distinct
        name_key,
        name_key as other_name_key,
        cast(1 as {{ column_type('float64') }}) as likeness
    from sought

    union all

    select
        name_key,
        other_name_key,
        likeness
    from {{ source('review', 'near_names') }}
),

others as (
    select
        kind,
        party as id,
        '' as list,
        name,
        name_key,
        false as is_weak
    from {{ ref('party_names') }}
    where name_key in (select spellings.other_name_key from spellings)

    union all

    select
        kind,
        entry_key as id,
        list,
        name,
        name_key,
        is_weak
    from sought

    union all

    -- A listed company that the registry lacks, or has under another name.
    select distinct
        'company' as kind,
        cnpj_root as id,
        '' as list,
        name,
        name_key,
        false as is_weak
    from {{ ref('listings') }}
    where cnpj_root is not null
),

by_key as (
    select
        sought.kind as left_kind,
        sought.entry_key as left_id,
        sought.name as left_name,
        others.kind as right_kind,
        others.id as right_id,
        others.name as right_name,
        spellings.likeness,
        sought.name_key = others.name_key as is_equal,
        sought.is_weak or others.is_weak as is_weak
    from sought
    inner join spellings on sought.name_key = spellings.name_key
    inner join others on spellings.other_name_key = others.name_key
    -- Two lists are compared once, and a list never with itself. A defendant goes on the left.
    where
        others.list = ''
        or (others.kind != 'defendant' and (sought.kind = 'defendant' or sought.list < others.list))
),

pairs as (
    select * from by_key
    -- A pair from `near_names` stands only for the sake of its verdict.
    where
        is_equal
        or {{ link_hash(link_ends()) }} in (
            select verdicts.link_id from {{ source('review', 'review_verdicts') }} as verdicts
        )

    union all

    select
        listings.kind as left_kind,
        matches.entry_key as left_id,
        matches.listed_name as left_name,
        parties.kind as right_kind,
        parties.party as right_id,
        parties.name as right_name,
        matches.score as likeness,
        matches.is_equal,
        matches.is_weak
    from {{ ref('name_matches') }} as matches
    inner join {{ ref('listings') }} as listings on matches.entry_key = listings.entry_key
    inner join {{ ref('party_names') }} as parties on matches.name = parties.name
),

best_pairs as (
    select * from pairs
    qualify row_number() over (
        partition by left_id, right_kind, right_id
        order by is_equal desc, is_weak asc, likeness desc, left_name asc, right_name asc
    ) = 1
),

counted as (
    select
        *,
        count(*) over (partition by left_id, right_kind, is_equal) as namesakes
    from best_pairs
),

described as (
    select
        *,
        if(is_equal, 'same_name', 'near_name') as method,
        likeness * if(is_equal, 0.5, 0.4) * if(is_weak, 0.5, 1) / namesakes as score,
        if(is_equal, 'same name', {{ similar_name('likeness') }})
        || if(is_weak, ', by an alias that the publisher calls weak', '')
        || if(namesakes = 1, '', ', one of ' || cast(namesakes as string) || ' that fit')
        || '; no document to compare' as evidence
    from counted
)

select
    'candidate' as tier,
    method,
    score,
    evidence,
    left_kind,
    left_id,
    left_name,
    right_kind,
    right_id,
    right_name,
    likeness as name_score
from described
