with partners as (
    select
        *,
        left(party, 11) as masked_cpf
    from {{ ref('party_names') }}
    where kind = 'partner' and party like '*%'
),

people as (
    select * from {{ ref('people') }}
),

listed_people as (
    select * from people
    where cpf in (select documents.party from {{ ref('listing_documents') }} as documents)
),

masked_entries as (
    select * from {{ ref('listings') }}
    where cpf is null and masked_cpf is not null
),

pairs as (
    {% for left_table, left_kind, left_id, right_table, right_kind, right_id in [
        ('partners', 'one.kind', 'party', 'listed_people', "'person'", 'cpf'),
        ('masked_entries', 'one.kind', 'entry_key', 'people', "'person'", 'cpf'),
        ('masked_entries', 'one.kind', 'entry_key', 'partners', 'other.kind', 'party'),
    ] %}
        select
            {{ left_kind }} as left_kind,
            one.{{ left_id }} as left_id,
            one.name as left_name,
            {{ right_kind }} as right_kind,
            other.{{ right_id }} as right_id,
            other.name as right_name
        from {{ left_table }} as one
        inner join {{ right_table }} as other on one.masked_cpf = other.masked_cpf
        -- Dozens of partners share each mask, and few of them either end of a name.
        where
            one.name_key != other.name_key
            and (
                strpos(other.name_key, left(one.name_key, 4)) > 0
                or strpos(one.name_key, left(other.name_key, 4)) > 0
                or right(one.name_key, 4) = right(other.name_key, 4)
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from pairs
