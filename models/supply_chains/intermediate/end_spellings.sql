{# What `sites` needs to tell farms, gatherings, plants and ports apart. #}
{% set gathering_words = 'AGLOMERAC|LEIL[AO]|RECINTO|PARQUE DE EXPOSIC' %}
{# Chicks and fish go to shops and farms under a gathering's purpose. These animals do not. #}
{% set livestock = '^(?:BOV|BUB|BUF|EQU|MUAR|ASIN|OVIN|CAPR|SUI)' %}
{% set tallies = {
    'arrivals': 'if(is_arrival, permits, 0)',
    'farm_arrivals': "if(is_arrival and movement_kind = 'farm', permits, 0)",
    'gathering_arrivals':
        "if(is_arrival and movement_kind = 'gathering' and is_livestock, permits, 0)",
    'cattle_gathering_arrivals':
        "if(is_arrival and movement_kind = 'gathering' and is_cattle, permits, 0)",
    'called_gathering': 'if(' ~ regexp_contains('description', gathering_words) ~ ', permits, 0)',
    'plant_returns': 'if(' ~ regexp_contains('return_purpose', 'FRIGOR|ABATED') ~ ', permits, 0)',
    'slaughtered_head': "if(role = 'slaughter', head, 0)",
    'head_for_export': "if(role = 'export', head, 0)",
    'head_sent': 'if(is_arrival, 0, head)',
    'head_sold': "if(is_arrival or movement_kind in ('export', 'return'), 0, head)",
    'head_sent_for_export': "if(not is_arrival and movement_kind = 'export', head, 0)",
} %}
{% set spelling = 'tax_number, farmer, geocode, code, name, role' %}

with
{% for end in permit_ends() %}
    written_{{ end }}s as (
        select
            {% for column, value in end_spelling(end, 'permits').items() %}
                {{ value }} as {{ column }},
            {% endfor %}
            permits.{{ end }}_type as end_type,
            permits.transport_date,
            permits.movement_kind,
            permits.species,
            coalesce(permits.num_animals, 0) as head,
            if(
                {{ end == 'origin' }} and permits.movement_kind = 'return',
                permits.species_purpose,
                ''
            ) as return_purpose
        from {{ supply_chain_permits() }} as permits
        where {{ is_counted('permits.info_status') }}
    ),
{% endfor %}

-- Each end is summed up alone, since DuckDB cannot spill an aggregate over a union.
typed as (
    {% for end in permit_ends() %}
        select
            {{ spelling }},
            end_type,
            movement_kind,
            {{ end == 'destination' }} as is_arrival,
            species,
            return_purpose,
            count(*) as permits,
            sum(head) as head,
            min(transport_date) as first_movement_on,
            max(transport_date) as last_movement_on
        from written_{{ end }}s
        group by {{ spelling }}, end_type, movement_kind, species, return_purpose
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

described as (
    select
        *,
        coalesce(end_type, '') || ' ' || coalesce(return_purpose, '') as description,
        coalesce(starts_with(species, 'BOVIN'), false) as is_cattle,
        coalesce({{ regexp_contains('species', livestock) }}, true) as is_livestock,
        if(
            role = 'slaughter',
            {{ regexp_group(
                "upper(coalesce(end_type, '') || ' ' || code)", '\\bSIF[^0-9A-Z]*0*([1-9][0-9]*)'
            ) }},
            null
        ) as sif_number
    from {{ as_one_stream('typed') }}
),

spellings as (
    select
        {{ spelling }},
        {% for name, tally in tallies.items() %}
            cast(sum({{ tally }}) as int64) as {{ name }},
        {% endfor %}
        cast(sum(permits) as int64) as permits,
        min(sif_number) as lowest_sif,
        max(sif_number) as highest_sif,
        min(first_movement_on) as first_movement_on,
        max(last_movement_on) as last_movement_on
    from described
    group by {{ spelling }}
),

documents as (
    {{ tax_numbers('select tax_number as spelling from spellings') }}
),

parsed as (
    select
        spellings.*,
        documents.tax_number as stated_document,
        documents.kind as stated_kind,
        documents.cnpj_root,
        nullif(spellings.geocode, '') as stated_town,
        {{ establishment_code_key('spellings.code') }} as written_code,
        {{ establishment_name_key('spellings.name') }} as stated_name,
        case
            when documents.kind in ('cpf', 'cnpj', 'masked_cnpj') then documents.tax_number
            -- Two people may share a mask or a mistyped number, so their names must agree too.
            when
                {{ regexp_contains('documents.tax_number', '[0-9]{6}') }}
                and replace(documents.tax_number, substr(documents.tax_number, 1, 1), '') != ''
                then documents.tax_number || ' ' || {{ name_key('spellings.farmer') }}
        end as stated_owner
    from spellings
    left join documents on spellings.tax_number = documents.spelling
),

keyed as (
    select
        *,
        -- A row of nines, or the municipality's own code, fills a blank and names no farm.
        if(
            {{ regexp_contains('written_code', '^9{5,}$') }}
            or starts_with(written_code, stated_town) and rtrim(substr(written_code, 8), '0') = '',
            null,
            written_code
        ) as stated_code,
        cnpj_root is not null and case role
            when 'slaughter' then true
            when 'export' then stated_name is null or stated_town is null
            when 'return' then plant_returns > 0
            else false
        end as is_company_plant
    from parsed
),

only_branches as (
    select
        cnpj_root,
        stated_town,
        min(stated_document) as cnpj
    from keyed
    where is_company_plant and stated_kind = 'cnpj'
    group by cnpj_root, stated_town
    having min(stated_document) = max(stated_document)
),

unmasked as (
    select
        keyed.*,
        -- A company's plant is known by its CNPJ, whatever the seller calls it.
        if(keyed.is_company_plant, '(plant)', keyed.stated_name) as name_key,
        coalesce(only_branches.cnpj, keyed.stated_owner) as owner_key,
        coalesce(only_branches.cnpj, keyed.stated_document) as document,
        if(only_branches.cnpj is null, keyed.stated_kind, 'cnpj') as document_kind
    from keyed
    left join only_branches
        on
            keyed.cnpj_root = only_branches.cnpj_root
            and keyed.stated_town = only_branches.stated_town
            and keyed.is_company_plant
            and keyed.stated_kind = 'masked_cnpj'
),

-- Ends with the same `one_place` are in one municipality, whatever some permits say.
grouped as (
    select
        *,
        case
            -- Some companies give one CNPJ for several plants, which their codes then tell apart.
            when
                is_company_plant and document_kind = 'cnpj'
                and coalesce(min(stated_code) over plants = max(stated_code) over plants, true)
                and coalesce(min(lowest_sif) over plants = max(highest_sif) over plants, true)
                then owner_key
            -- A short code may stand for another farm in the next municipality.
            when length(stated_code) >= 10 then coalesce(owner_key, '') || '|' || stated_code
            when role in ('slaughter', 'export') or is_company_plant
                then owner_key || '|' || coalesce(
                    stated_code, 'SIF ' || lowest_sif, if(is_company_plant, null, name_key)
                )
        end as one_place
    from unmasked
    window plants as (partition by owner_key, is_company_plant)
),

usual_towns as (
    select
        one_place,
        stated_town as town
    from grouped
    where one_place is not null and stated_town is not null
    group by one_place, stated_town
    qualify row_number() over (
        partition by one_place
        order by
            sum(permits) desc, countif(starts_with(stated_code, stated_town)) > 0 desc, stated_town
    ) = 1
),

-- The next two steps fill blanks, and only where a single value fits.
placed as (
    select
        grouped.*,
        coalesce(usual_towns.town, grouped.stated_town, if(
            grouped.owner_key is not null
            and (grouped.is_company_plant or grouped.stated_code is not null),
            {{ only_value('grouped.stated_town', 'same_site') }},
            null
        )) as town
    from grouped
    left join usual_towns on grouped.one_place = usual_towns.one_place
    window same_site as (
        partition by
            grouped.owner_key, if(grouped.is_company_plant, grouped.name_key, grouped.stated_code)
    )
),

coded as (
    select
        *,
        case
            when stated_code is not null then stated_code
            when name_key is not null and owner_key is not null
                then {{ only_value('stated_code', 'same_name') }}
        end as code_key,
        -- Only a plant takes its owner from other permits. A farm's seller may be a tenant.
        if(
            owner_key is null and role = 'slaughter' and stated_code is not null,
            {{ only_value(
                "if(is_company_plant and document_kind = 'cnpj', document, null)", 'same_code'
            ) }},
            null
        ) as plant_cnpj
    from placed
    window
        same_name as (partition by owner_key, town, name_key),
        same_code as (partition by town, stated_code)
),

identified as (
    select
        *,
        coalesce(owner_key, plant_cnpj) as known_owner,
        case
            when town is null and not is_company_plant and coalesce(length(code_key), 0) < 10
                then null
            -- A 1 or a 2 may only number one owner's farms.
            when length(code_key) >= if(owner_key is null, 3, 1) then 'code'
            when owner_key is null then null
            when is_company_plant then 'cnpj'
            when name_key is not null then 'name'
        end as identified_by
    from coded
),

named as (
    select
        *,
        coalesce(known_owner, '') || '|' || coalesce(town, '') || '|' || case
            when identified_by is null then ''
            when identified_by = 'code' then 'code ' || code_key
            else 'name ' || name_key
        end as party
    from identified
)

select
    {{ spelling }},
    identified_by,
    town,
    lowest_sif,
    highest_sif,
    permits,
    {% for name in tallies %}
        {{ name }},
    {% endfor %}
    first_movement_on,
    last_movement_on,
    role = 'slaughter' as is_slaughter,
    {{ regexp_contains("name || ' ' || farmer", gathering_words) }} as is_named_gathering,
    stated_code is not null as has_code,
    coalesce(cnpj_root, substr(plant_cnpj, 1, 8), known_owner) as owner_root,
    if(identified_by = 'code', code_key, null) as code_key,
    dense_rank() over (order by party) as party_key,
    if(identified_by is null, null, {{ md5_hex('party') }}) as holding_id,
    if(owner_key is null, plant_cnpj, document) as document,
    if(owner_key is null, if(plant_cnpj is null, null, 'cnpj'), document_kind) as document_kind,
    if(owner_key is null, substr(plant_cnpj, 1, 8), cnpj_root) as cnpj_root
from named
