with partners as (
    select
        *,
        {{ party_name_key('partner_name') }} as name_key,
        if(
            {{ regexp_contains('partner_document', '^[*]{3}[0-9]{6}[*]{2}$') }},
            partner_document,
            null
        ) as masked_cpf,
        case
            when partner_cnpj_root is not null then 'company'
            when partner_document is null or partner_document like '*%' then 'partner'
            when {{ is_valid_cpf('partner_document') }} then 'person'
            else 'partner'
        end as owner_type
    from {{ ref('partner_history') }}
),

identified as (
    select
        *,
        case owner_type
            when 'company' then partner_cnpj_root
            when 'person' then partner_document
            else {{ partner_id('masked_cpf', 'name_key', 'cnpj_root') }}
        end as owner_id
    from partners
),

departures as (
    select
        cnpj_root,
        owner_id,
        min(valid_to) as first_gone_on
    from identified
    where valid_to is not null
    group by cnpj_root, owner_id
),

sole_traders as (
    -- They have no partners, but many have their CPF at the end of the company's name.
    select
        cnpj_root,
        opened_on,
        release_date,
        load_version,
        {{ cpf_in_name('name') }} as cpf,
        {{ name_of_sole_trader('name') }} as owner_name
    from {{ ref('companies') }}
    where {{ regexp_contains('name', cpf_at_end()) }}
)

select
    identified.cnpj_root,
    identified.partnership_id,
    identified.owner_id,
    identified.owner_type,
    identified.partner_kind as owner_kind,
    identified.partner_name as owner_name,
    identified.name_key,
    identified.partner_document as owner_document,
    identified.role,
    {{ relation_of_role('identified.role_code') }} as relation,
    identified.country,
    identified.entered_on,
    identified.valid_from as seen_from,
    identified.valid_to - 1 as seen_until,
    case
        when identified.entered_on is null or identified.entered_on > identified.valid_from
            then identified.valid_from
        -- A partner who came back with the old entry date was still away in between.
        when departures.first_gone_on between identified.entered_on + 1 and identified.valid_from
            then identified.valid_from
        else identified.entered_on
    end as owned_from,
    if(
        {{ is_long_registry_gap('identified.release_date', 'identified.valid_to') }},
        identified.release_date,
        identified.valid_to - 1
    ) as owned_until,
    identified.valid_to is null as is_current,
    case
        when identified.owner_type = 'company' then null
        when identified.partner_kind = 'person' then 'person'
        when identified.partner_kind = 'foreign' then 'foreign_partner'
        else 'not_in_registry'
    end as stopped_at,
    identified.load_version
from identified
left join departures
    on identified.cnpj_root = departures.cnpj_root and identified.owner_id = departures.owner_id

union all

select
    cnpj_root,
    cnpj_root as partnership_id,
    cpf as owner_id,
    'person' as owner_type,
    'person' as owner_kind,
    owner_name,
    {{ party_name_key('owner_name') }} as name_key,
    cpf as owner_document,
    'Sole trader' as role,
    'self' as relation,
    null as country,
    opened_on as entered_on,
    coalesce(opened_on, release_date) as seen_from,
    null as seen_until,
    coalesce(opened_on, release_date) as owned_from,
    null as owned_until,
    true as is_current,
    'person' as stopped_at,
    load_version
from sole_traders
where {{ is_valid_cpf('cpf') }}
{{ looked_up_by('cnpj_root') }}
