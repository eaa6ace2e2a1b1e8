{#
    The tax numbers behind the cells that screening cannot read: SIF numbers, establishment codes
    and roots that have lost their zeros or are in no registry.
    `replaces_cell` when the cell is then no tax number itself.
#}
{% macro watch_numbers() %}
    with cells as (
        select
            cells.row_id,
            cells.column_kind,
            cells.written,
            ids.written is not null as is_tax_number,
            {{ regexp_group(
                regexp_replace_all('cells.written', '[.,]0$|[.,]', ''), '^0*([0-9]{1,5})$'
            ) }} as sif,
            {{ establishment_code_key(regexp_replace_all('cells.written', '[.,]0$', '')) }} as code_key,
            lpad({{ regexp_group("upper(replace(cells.written, '.', ''))", '^([0-9]{6,7}|[0-9A-Z]{8})$') }}, 8, '0') as root
        from {cells} as cells
        left join (select distinct subject_id, written from {ids} where doubt is null) as ids
            on cells.subject_id = ids.subject_id and cells.written = ids.written
        where cells.relation = 'self' and cells.column_kind in ('id', 'cnpj', 'sif', 'code')
    ),

    sifs as (
        select * from cells
        where column_kind = 'sif' or (column_kind = 'id' and length(written) <= if(is_tax_number, 5, 7))
    ),

    registered as (
        select distinct cells.root
        from cells
        inner join {{ ref('companies') }} as companies on cells.root = companies.cnpj_root
    ),

    in_permits as (
        select sifs.row_id, sifs.written, true as replaces_cell, holdings.holding_id
        from sifs
        inner join {{ ref('holdings') }} as holdings on sifs.sif = holdings.sif_number
        where holdings.is_plant

        union distinct

        select cells.row_id, cells.written, not cells.is_tax_number as replaces_cell, parties.holding_id
        from cells
        inner join {{ ref('sites') }} as sites on cells.code_key = sites.code_key
        inner join {{ ref('parties') }} as parties on sites.party_key = parties.party_key
        -- Short codes repeat between municipalities, and may be a root or a SIF number by chance.
        where
            cells.column_kind = 'code'
            or (cells.column_kind = 'id' and length(cells.code_key) >= if(cells.is_tax_number, 9, 6))
    )

    select
        in_permits.row_id,
        in_permits.written,
        in_permits.replaces_cell,
        if(holdings.tax_number_kind = 'masked_cnpj', holdings.cnpj_root, holdings.tax_number) as tax_number,
        if(holdings.tax_number_kind in ('cpf', 'cnpj'), null, holdings.farmer) as name,
        holdings.holding_id
    from in_permits
    inner join {{ ref('holdings') }} as holdings on in_permits.holding_id = holdings.holding_id

    union all

    select sifs.row_id, sifs.written, true, register.cnpj, register.name, null
    from sifs
    inner join {{ ref('slaughterhouses') }} as register on sifs.sif = register.sif_number

    union all

    select cells.row_id, cells.written, true, cells.root, null, null
    from cells
    inner join registered on cells.root = registered.root
    where cells.column_kind in ('id', 'cnpj') and (length(cells.written) < 8 or not cells.is_tax_number)

    union all

    -- Where the registry lacks the company, the permits may have it.
    select
        cells.row_id,
        cells.written,
        true,
        min(if(holdings.tax_number_kind = 'cnpj', holdings.tax_number, null)) as tax_number,
        min(holdings.farmer) as name,
        if(holdings.is_plant, holdings.holding_id, null) as plant_id
    from cells
    inner join {{ ref('holdings') }} as holdings on cells.root = holdings.cnpj_root
    left join registered on cells.root = registered.root
    where cells.column_kind in ('id', 'cnpj') and registered.root is null
    group by cells.row_id, cells.written, plant_id
{% endmacro %}


{# The watched rows' own tax numbers, without those of their owners and officers. #}
{% macro watched_ids() -%}
    (
        select subjects.row_id, ids.party, ids.written
        from {ids} as ids
        inner join {subjects} as subjects on ids.subject_id = subjects.subject_id
        where subjects.relation = 'self' and ids.doubt is null and not ids.is_guess
    )
{%- endmacro %}


{# The plants of each row: those that it names as `trace` would read it, or else its company's. #}
{% macro watch_plants() %}
    with plants as (
        select * from {{ ref('holdings') }} where is_plant
    ),

    fitting as (
        select numbers.row_id, plants.holding_id, true as is_named
        from {watch_numbers} as numbers
        inner join plants on numbers.holding_id = plants.holding_id

        union all

        select
            ids.row_id,
            plants.holding_id,
            coalesce(numbers.tax_number in (plants.tax_number, register.cnpj), false) as is_named
        from {{ watched_ids() }} as ids
        inner join plants on ids.party = coalesce(plants.cnpj_root, plants.tax_number)
        inner join {numbers} as numbers on ids.written = numbers.spelling
        left join {{ ref('slaughterhouses') }} as register on plants.sif_number = register.sif_number
        -- A farm or a plant that is watched by its own number does not stand for its owner's others.
        where ids.row_id not in (
            select row_id from {watch_numbers} where holding_id is not null or length(tax_number) = 14
        ) or numbers.tax_number = plants.tax_number and plants.cnpj_root is not null
    )

    select distinct row_id, holding_id
    from (
        select * from fitting qualify is_named or not {{ any_true('is_named') }} over (partition by row_id)
    )
{% endmacro %}


{# How each row was read, and how far it could be checked. #}
{% macro watch_parties() %}
    with ids as (
        select
            ids.row_id,
            count(distinct ids.party) as parties,
            min(ids.party) as party,
            min(coalesce(if(strpos(numbers.tax_number, ids.party) = 1, numbers.tax_number, ids.party), numbers.tax_number))
                as tax_number
        from {{ watched_ids() }} as ids
        inner join {numbers} as numbers on ids.written = numbers.spelling
        group by ids.row_id
    ),

    names as (
        select
            row_id,
            min(if(ends_with(subject_id, '|0'), name, null)) as given_name,
            coalesce(min(known_name), min(name)) as name
        from {subjects}
        where relation = 'self'
        group by row_id
    ),

    places as (
        select
            placed.row_id,
            count(distinct if(holdings.is_plant, holdings.holding_id, null)) as plants,
            if(count(distinct holdings.holding_id) = 1, min(holdings.holding_id), null) as holding_id,
            min(coalesce(holdings.company_name, holdings.farmer, holdings.name)) as name
        from (
            select row_id, holding_id from {watch_plants}
            union distinct
            select row_id, holding_id from {watch_numbers}
        ) as placed
        inner join {{ ref('holdings') }} as holdings on placed.holding_id = holdings.holding_id
        group by placed.row_id
    ),

    given as (
        select
            cells.row_id,
            min(if(cells.column_kind = 'car', {{ car_code('cells.written') }}, null)) as car_code,
            countif(cells.column_kind in ('sif', 'code') and numbers.written is null) as unknown_numbers,
            countif(cells.column_kind = 'sif' and numbers.written is not null) > 0 as has_sif
        from {cells} as cells
        left join (select distinct row_id, written from {watch_numbers}) as numbers
            on cells.row_id = numbers.row_id and cells.written = numbers.written
        group by cells.row_id
    )

    select
        results.row_id as watch_id,
        case
            when places.plants > 0 or given.has_sif then 'plant'
            when places.row_id is not null then 'farm'
            when length(ids.party) = 8 then 'company'
            when ids.row_id is not null then 'person'
            when given.car_code is not null then 'property'
            when names.name is not null then 'name'
        end as kind,
        -- A row that stands for several parties goes by the name of none of them.
        coalesce(names.given_name, if(ids.parties > 1, null, coalesce(names.name, places.name, given.car_code)))
            as name,
        if(ids.parties > 1, null, ids.tax_number) as tax_number,
        if(ids.parties > 1, null, coalesce(
            if(places.plants = 0, places.holding_id, null), ids.tax_number, places.holding_id, given.car_code
        )) as ref,
        coalesce(ids.parties, 0) as parties,
        coalesce(places.plants, 0) as plants,
        cast(given.unknown_numbers as int64) as unknown_numbers,
        results.screening,
        results.owners,
        results.chain,
        results.land,
        results.notes,
        results.registered_name
    from {rows} as results
    inner join given on results.row_id = given.row_id
    left join ids on results.row_id = ids.row_id
    left join names on results.row_id = names.row_id
    left join places on results.row_id = places.row_id
{% endmacro %}
