with proposed as (
    select
        *,
        cast(null as {{ column_type('float64') }}) as name_score
    from {{ ref('document_links') }}
    union all
    select * from {{ ref('name_links') }}
    union all
    select * from {{ ref('namesake_links') }}
),

movable_keys as (
    -- Such a key passes to another party if an earlier release is loaded, or this one withdrawn.
    select
        entry_key,
        lasting_key
    from {{ ref('entry_history') }}
    where lasting_key != entry_key
),

ends as (
    select
        proposed.*,
        coalesce(on_left.lasting_key, proposed.left_id) as left_key,
        coalesce(on_right.lasting_key, proposed.right_id) as right_key,
        -- In a file under review, the name tells whose such a key was.
        coalesce('|' || if(on_left.entry_key is null, null, proposed.left_name), '')
        || coalesce('|' || if(on_right.entry_key is null, null, proposed.right_name), '')
            as key_holders
    from proposed
    left join movable_keys as on_left on proposed.left_id = on_left.entry_key
    left join movable_keys as on_right on proposed.right_id = on_right.entry_key
),

hashed as (
    select
        *,
        {{ link_hash(link_ends('left_key', 'right_key')) }} as verdict_key,
        -- An exact link is never handed out for review.
        if(tier = 'exact', null, {{ without_hidden_digits(link_ends() ~ ' || key_holders') }})
            as masked_ends
    from ends
),

lookalikes as (
    -- Two people may share a name and a mask. Their count is part of the id, so that an id in a
    -- file under review cannot pass to a third who arrives meanwhile.
    select
        verdict_key,
        '|' || cast(row_number() over (partition by masked_ends order by verdict_key) as string)
        || '/' || cast(count(*) over (partition by masked_ends) as string) as place
    from hashed
    where tier != 'exact'
    qualify count(*) over (partition by masked_ends) > 1
),

keyed as (
    select
        hashed.*,
        coalesce(
            {{ link_hash("hashed.masked_ends || coalesce(lookalikes.place, '')") }},
            hashed.verdict_key
        ) as link_id
    from hashed
    left join lookalikes on hashed.verdict_key = lookalikes.verdict_key
),

verdicts as (
    select * from {{ source('review', 'review_verdicts') }}
    qualify row_number() over (partition by link_id order by import_number desc) = 1
),

judged as (
    select
        keyed.*,
        verdicts.verdict,
        verdicts.note as verdict_note,
        coalesce(verdicts.verdict = 'accepted', keyed.tier != 'candidate') as is_edge
    from keyed
    left join verdicts on keyed.verdict_key = verdicts.link_id and keyed.tier != 'exact'
)

select
    link_id,
    tier,
    method,
    score,
    evidence,
    left_kind,
    left_id,
    left_name,
    right_kind,
    right_id,
    right_name,
    verdict,
    verdict_note,
    is_edge,
    verdict_key,
    name_score
from judged
