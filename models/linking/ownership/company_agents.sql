with represented as (
    select
        *,
        {{ party_name_key('representative_name') }} as name_key,
        {{ regexp_group('representative_document', '^([*]{3}[0-9]{6}[*]{2})$') }} as masked_cpf
    from {{ ref('partner_history') }}
    where coalesce(representative_name, representative_document) is not null
),

agents as (
    select
        cnpj_root,
        'representative' as relation,
        {{ partner_id('masked_cpf', 'name_key', 'cnpj_root') }} as owner_id,
        'partner' as owner_type,
        representative_name as owner_name,
        name_key,
        representative_document as owner_document,
        representative_role as role,
        partner_name as acts_for,
        coalesce(least(entered_on, valid_from), valid_from) as owned_from,
        if(
            {{ is_long_registry_gap('release_date', 'valid_to') }}, release_date, valid_to - 1
        ) as owned_until,
        load_version
    from represented

    {% for role, document, root, name in [
        ('Gestor', 'manager_document', 'manager_cnpj_root', 'manager_name'),
        ('Administrador', 'administrator_cnpj', 'administrator_cnpj_root', 'administrator_name'),
    ] %}
        union all

        select
            cnpj_root,
            'fund_manager' as relation,
            coalesce({{ root }}, {{ document }}) as owner_id,
            if({{ root }} is null, 'person', 'company') as owner_type,
            {{ name }} as owner_name,
            {{ party_name_key(name) }} as name_key,
            {{ document }} as owner_document,
            '{{ role }}' as role,
            cast(null as string) as acts_for,
            coalesce(registered_on, date '1900-01-01') as owned_from,
            cancelled_on as owned_until,
            load_version
        from {{ ref('funds') }}
        where
            is_latest
            and cnpj_root is not null
            and ({{ root }} is not null or {{ is_valid_cpf(document) }})
    {% endfor %}
)

select * from agents
qualify row_number() over (
    partition by cnpj_root, relation, owner_id, role, acts_for, owned_from, owned_until
    order by owner_name, owner_document, load_version
) = 1
