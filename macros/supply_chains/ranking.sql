{# The lists of sanctions, each with a bit of its own, so that a set of lists is one number. #}
{% macro list_bits() %}
    select
        *,
        if(
            count(*) over () > 63,
            error('Plants can be ranked by at most 63 lists of sanctions.'),
            cast(1 as int64) << least(row_number() over (order by list) - 1, 62)
        ) as list_bit
    from {{ ref('checkable_lists') }}
    where list != 'owners'
{% endmacro %}


{# The `year` of the tallies that count each supplier or lead once over all years. #}
{% macro all_years() %}{{ return(-1) }}{% endmacro %}


{# The plants and ports that were sent the species, a row for each year. An unknown year is 0. #}
{% macro plant_years(species, group_name, group_root) %}
    with years as (
        select distinct plant_key, year
        from {{ ref('plant_tallies') }}
        where tally = 'delivered' and species = {{ species }}
    ),

    named as (
        select
            parties.party_key as plant_key,
            holdings.holding_id as plant_id,
            coalesce(parties.listing_key, holdings.holding_id) as group_key,
            {% for column in [
                'name', 'farmer', 'company_name', 'tax_number', 'cnpj_root', 'code', 'kind',
                'sif_number', 'geocode', 'city', 'state',
            ] %}
                holdings.{{ column }},
            {%- endfor %}
            {{ name_key(
                "coalesce(holdings.company_name, '') || ' ' || coalesce(holdings.farmer, '')"
                ~ " || ' ' || coalesce(holdings.name, '')"
            ) }} as all_names
        from {{ ref('parties') }} as parties
        inner join {{ ref('holdings') }} as holdings on parties.holding_id = holdings.holding_id
        where holdings.is_plant and parties.party_key in (select plant_key from years)
    ),

    -- A name that fits one plant stands for its whole company.
    plants as (
        select
            *,
            {{ any_true(
                'coalesce(cnpj_root = ' ~ group_root ~ " or strpos(' ' || all_names, ' ' || nullif("
                ~ name_key(group_name) ~ ", '')) > 0, false)"
            ) }} over (partition by group_key) as is_in_group
        from named
    )

    select * from plants inner join years using (plant_key)
{% endmacro %}


{#
    Each of those `plant_years` once per scope, with the number of its row in a ranking by the columns
    `by`. A scope is the lists that are consulted together: `scopes` has its name and each `list`.
#}
{% macro ranking_cells(plant_years, scopes, by) %}
    select *, dense_rank() over (order by {{ by }}) as row_key
    from {{ plant_years }} as plant_years
    cross join (select distinct scope from {{ scopes }}) as scopes
{% endmacro %}


{#
    The head, suppliers and leads of each row of a ranking. Suppliers and leads are counted for each
    plant by the rules of `sum_up`, in each year if `by_year` holds, and the plants' counts are added.
#}
{% macro ranking_totals(cells, scopes, species, depth, by_year) %}
    with masks as (
        select
            scope,
            bit_or(list_bit) as consulted,
            -- Where environmental lists are consulted, lists of other subjects alone check no head.
            coalesce(bit_or(if(bits.subject = 'environment', list_bit, null)), bit_or(list_bit))
                as clearing
        from {{ scopes }} as scopes
        inner join ({{ list_bits() }}) as bits using (list)
        group by scope
    ),

    periods as (
        select row_key, scope, plant_key, year, false as is_count from {{ cells }}
        union distinct
        select row_key, scope, plant_key, if({{ by_year }}, year, {{ all_years() }}), true
        from {{ cells }}
    ),

    tallies as (
        select
            periods.row_key,
            tallies.*,
            (tallies.lists & masks.clearing) != 0 as is_checked,
            (tallies.other_lists & masks.consulted) != 0 as fits_both
        from {{ ref('plant_tallies') }} as tallies
        inner join periods
            on
                tallies.plant_key = periods.plant_key
                and tallies.year = periods.year
                and (tallies.tally in ('suppliers', 'leads')) = periods.is_count
        inner join masks on periods.scope = masks.scope
        where
            tallies.species = {{ species }}
            and tallies.tier <= {{ depth }}
            and (tallies.tally = 'delivered' or (tallies.lists & masks.consulted) != 0)
    )

    select
        row_key,
        {% for name, condition in {
            'head': "tally = 'delivered'",
            'unchecked_head': "tally = 'delivered' and not is_checked",
            'direct_head': "tally = 'exposed' and tier = 1",
            'headline_head': "tally = 'exposed' and tier = 1 and fits_both",
            'indirect_head': "tally = 'exposed' and tier = 2",
            'twice_head': "tally = 'exposed twice' and fits_both",
        }.items() %}
            {{ exact_sum('if(' ~ condition ~ ', amount, null)') }} as {{ name }},
        {% endfor %}
        {% for name, condition in {
            'direct_suppliers': "tally = 'suppliers' and tier = 1",
            'indirect_suppliers': "tally = 'suppliers' and tier = 2",
            'open_leads': "tally = 'leads'",
        }.items() %}
            cast(sum(if({{ condition }}, amount, 0)) as int64) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from tallies
    group by row_key
{% endmacro %}


{# What each list says of each row of a ranking, over all its plants, years and tiers. #}
{% macro ranking_checks(cells, scopes, totals, species, depth) %}
    with statuses as (
        select
            cells.row_key,
            checks.list,
            min(checks.subject) as subject,
            {{ any_true("checks.result = 'exposed'") }} as is_exposed,
            {{ any_true("checks.status != 'checked'") }} as has_gaps,
            {{ any_true("checks.status != 'not checked'") }} as covers_some
        from {{ ref('list_checks') }} as checks
        inner join {{ cells }} as cells
            on checks.plant_id = cells.plant_id and coalesce(checks.year, 0) = cells.year
        inner join {{ scopes }} as scopes on cells.scope = scopes.scope and checks.list = scopes.list
        where checks.species = {{ species }} and checks.tier <= {{ depth }}
        group by cells.row_key, checks.list
    )

    select
        statuses.*,
        case
            when statuses.is_exposed then 'exposed'
            when totals.open_leads > 0 then 'leads open'
            when not statuses.has_gaps then 'none found'
            when statuses.covers_some then 'partly checked'
            else 'not checked'
        end as result
    from statuses
    inner join {{ totals }} as totals on statuses.row_key = totals.row_key
{% endmacro %}


{# The rows of a ranking. A figure of exposure is 0 only where the whole row is `none found`. #}
{% macro ranking_rows(cells, totals, checks) %}
    with results as (
        select row_key, result, if(result = 'none found', 0, null) as none_found
        from ({{ conclude(checks, 'row_key') }})
    ),

    gaps as (
        select row_key, string_agg(list, ' ' order by list) as not_checked
        from {{ checks }}
        where has_gaps
        group by row_key
    ),

    named as (
        select
            row_key,
            count(distinct plant_key) as plants,
            coalesce(min(company_name), min(farmer), min(cells.name)) as group_name,
            min(coalesce(cells.name, company_name, farmer)) as name,
            {% for column in [
                'plant_id', 'group_key', 'tax_number', 'cnpj_root', 'code', 'kind', 'sif_number',
                'geocode', 'city', 'state', 'scope',
            ] %}
                min({{ column }}) as {{ column }},
            {%- endfor %}
            nullif(min(year), 0) as year
        from {{ cells }} as cells
        group by row_key
    ),

    figures as (
        select
            named.*,
            results.result,
            gaps.not_checked,
            totals.open_leads,
            {{ published_head('totals.head') }} as head,
            {{ published_head('coalesce(totals.unchecked_head, 0)') }} as unchecked_head,
            -- Head that is exposed in both tiers counts once.
            {{ published_head(
                'coalesce(direct_head + indirect_head - coalesce(twice_head, 0), direct_head, '
                ~ 'indirect_head, none_found)'
            ) }} as exposed_head,
            {{ published_head('coalesce(headline_head, none_found)') }} as headline_head,
            {% for tier in ['direct', 'indirect'] %}
                {{ published_head('coalesce(' ~ tier ~ '_head, none_found)') }}
                    as {{ tier }}_exposed_head,
                coalesce(nullif({{ tier }}_suppliers, 0), none_found)
                    as {{ tier }}_exposed_suppliers{{ ',' if not loop.last }}
            {% endfor %}
        from named
        inner join {{ totals }} as totals on named.row_key = totals.row_key
        inner join results on named.row_key = results.row_key
        left join gaps on named.row_key = gaps.row_key
    )

    select
        *,
        {% for part in ['', 'direct_', 'indirect_'] %}
            {{ published_head(part ~ 'exposed_head / nullif(head, 0)') }} as {{ part }}exposed_share,
        {% endfor %}
        case result
            {%- for result in ['exposed', 'leads open', 'not checked', 'partly checked', 'none found'] %}
                when '{{ result }}' then {{ loop.index }}
            {%- endfor %}
        end as gravity
    from figures
{% endmacro %}
