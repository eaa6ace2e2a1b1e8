with partners as (
    {% for table in ['ownership', 'company_agents'] %}
        select
            owner_id,
            owner_name,
            name_key
        from {{ ref(table) }}
        where owner_type = 'partner'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    'company' as kind,
    cnpj_root as party,
    name,
    {{ party_name_key('name') }} as name_key
from {{ ref('companies') }}

union all

select
    'person' as kind,
    cpf as party,
    name,
    name_key
from {{ ref('people') }}

union all

select
    'partner' as kind,
    owner_id as party,
    min(owner_name) as name,
    name_key
from {{ as_one_stream('partners') }}
group by owner_id, name_key
