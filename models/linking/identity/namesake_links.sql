{% set particles = ' (?:D[AEO]S?|E)\\b' %}

with agreeing as (
    {{ compare_names(
        'select left_name as name, right_name as other_name from ' ~ ref('shared_masks')
    ) }}
),

similar_names as (
    select
        shared_masks.*,
        agreeing.score as name_score
    from {{ ref('shared_masks') }} as shared_masks
    inner join agreeing
        on shared_masks.left_name = agreeing.name and shared_masks.right_name = agreeing.other_name
    -- The person may also be known by the very name.
    left join {{ ref('document_links') }} as linked
        on shared_masks.left_id = linked.left_id and shared_masks.right_id = linked.right_id
    where linked.left_id is null
    qualify row_number() over (
        partition by shared_masks.left_id, shared_masks.right_id
        order by agreeing.score desc, shared_masks.left_name asc, shared_masks.right_name asc
    ) = 1
),

sole_traders as (
    select
        cnpj_root,
        name,
        {{ name_of_sole_trader('name') }} as own_name
    from {{ ref('companies') }}
    where {{ is_sole_trader('legal_nature_code') }} and {{ cpf_in_name('name') }} is null
),

named_alike as (
    select
        listings.kind,
        listings.entry_key,
        listings.name as listed_name,
        sole_traders.cnpj_root,
        sole_traders.name,
        count(*) over (partition by listings.entry_key) as namesakes
    from sole_traders
    inner join {{ ref('listings') }} as listings
        on
            {{ regexp_replace_all(party_name_key('sole_traders.own_name'), particles, '') }}
            = {{ regexp_replace_all('listings.name_key', particles, '') }}
    where listings.cnpj_root is null
),

linked as (
    {% for links in ['document_links', 'name_links'] %}
        select
            left_id,
            right_id
        from {{ ref(links) }}
        where right_kind = 'company'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    'candidate' as tier,
    'mask_and_similar_name' as method,
    0.9 * name_score as score,
    'same six digits of the CPF and ' || {{ similar_name('name_score') }} as evidence,
    left_kind,
    left_id,
    left_name,
    right_kind,
    right_id,
    right_name,
    name_score
from similar_names

union all

select
    'candidate' as tier,
    'sole_trader_name' as method,
    0.5 / named_alike.namesakes as score,
    'a sole trader of the same name'
    || if(
        named_alike.namesakes = 1,
        '',
        ', one of ' || cast(named_alike.namesakes as string) || ' that fit'
    )
    || '; the registry shows no CPF to compare' as evidence,
    named_alike.kind as left_kind,
    named_alike.entry_key as left_id,
    named_alike.listed_name as left_name,
    'company' as right_kind,
    named_alike.cnpj_root as right_id,
    named_alike.name as right_name,
    1 as name_score
from named_alike
left join linked
    on named_alike.entry_key = linked.left_id and named_alike.cnpj_root = linked.right_id
where linked.left_id is null
