{% macro is_listed_movement() -%}
    movement_key in (select movement_key from {{ ref('listed_movements') }})
{%- endmacro %}


{# The columns that lead back to a list entry, from `listed_movements` and `entry_history`. #}
{% macro listing_columns(listed, entry) -%}
    {{ entry }}.list,
    {{ entry }}.entry_id,
    {{ entry }}.entry_key,
    {{ entry }}.name as listed_name,
    {{ entry }}.category,
    {{ entry }}.starts_on,
    {{ entry }}.ends_on,
    {{ entry }}.has_unknown_dates,
    {{ entry }}.geocode as entry_geocode,
    {{ entry }}.load_version as list_version,
    {{ listed }}.matched_on,
    {{ listed }}.owner_name,
    {{ listed }}.owner_role,
    {{ listed }}.link_tier,
    {{ listed }}.in_same_municipality
{%- endmacro %}


{# A row per movement of `reached` and entry that was in force on its origin that day. #}
{% macro exposures_in(reached, chain=[]) %}
    select
        {% for column in chain %}reached.{{ column }}, {% endfor %}
        reached.species,
        reached.tier,
        reached.movement_key,
        reached.onward_key,
        reached.origin_key,
        {{ party_columns('supplier', 'supplier_id') }},
        movement.permit_id,
        movement.transport_date,
        movement.row_source,
        movement.source_file,
        reached.permit_head,
        {{ published_head('reached.head') }} as head,
        {{ party_columns('buyer', 'buyer_id', 'buyer_') }},
        onward.permit_id as onward_permit_id,
        onward.transport_date as onward_date,
        onward.source_file as onward_source_file,
        {{ listing_columns('listed', 'entry') }}
    from {{ reached }} as reached
    inner join {{ ref('listed_movements') }} as listed on reached.movement_key = listed.movement_key
    inner join {{ ref('entry_history') }} as entry on listed.entry_key = entry.entry_key
    inner join {{ ref('movements') }} as movement on reached.movement_key = movement.movement_key
    inner join {{ ref('parties') }} as supplier on reached.origin_key = supplier.party_key
    inner join {{ ref('parties') }} as buyer on movement.destination_key = buyer.party_key
    left join {{ ref('movements') }} as onward on reached.onward_key = onward.movement_key
{% endmacro %}


{# The columns of `exposures_in` that users see, less the tier. #}
{% macro evidence_columns(exposures) -%}
    {% for column in [
        'species', 'year', 'supplier_id', 'tax_number', 'farmer', 'name', 'geocode', 'permit_id',
        'transport_date', 'row_source', 'source_file', 'permit_head', 'head', 'buyer_id',
        'buyer_tax_number', 'buyer_farmer', 'buyer_name', 'buyer_geocode', 'onward_permit_id',
        'onward_date', 'onward_source_file', 'list', 'entry_id', 'entry_key', 'listed_name',
        'category', 'starts_on', 'ends_on', 'has_unknown_dates', 'entry_geocode', 'list_version',
        'matched_on', 'owner_name', 'owner_role', 'link_tier', 'in_same_municipality',
    ] %}
        {{ exposures }}.{{ column }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{#
    What each list can say of each row of `periods`, which sums up some permits: first_day, last_day,
    permits, unchecked_permits and uncertain_lists.
#}
{% macro check_lists(periods) %}
    with compared as (
        select
            periods.*,
            lists.*,
            (periods.uncertain_lists & lists.list_bit) != 0 as is_uncertain,
            coalesce(
                lists.obstacle is null
                and periods.unchecked_permits < periods.permits
                and periods.first_day <= lists.last_covered
                and periods.last_day >= lists.first_covered,
                false
            ) as covers_some,
            not lists.lacks_files
            and periods.unchecked_permits = 0
            and periods.first_day >= lists.first_covered
            and periods.last_day <= lists.last_covered as covers_all
        from {{ periods }} as periods
        cross join {{ ref('checkable_lists') }} as lists
    )

    select
        *,
        case
            when not covers_some then 'not checked'
            when covers_all and not is_uncertain then 'checked'
            else 'partly checked'
        end as status,
        case
            when obstacle is not null then obstacle
            when unchecked_permits = permits then 'the permits lack a date or a valid tax number'
            when covers_some and is_uncertain
                then 'a supplier has a listing of uncertain dates, which may have held'
            when first_day < first_covered or last_day > last_covered
                then 'permits fall outside the dates that it covers'
            when lacks_files then 'some of its files were never loaded'
            when unchecked_permits > 0 then 'some permits lack a date or a valid tax number'
        end as reason
    from compared
{% endmacro %}


{# No list can speak for a permit with no date, or from an origin with no valid tax number. #}
{% macro unchecked_permits(supply, origin) -%}
    if({{ origin }}.listing_key is null, {{ supply }}.permits, least(
        {{ supply }}.permits, {{ supply }}.undated_permits + {{ supply }}.unseen_permits
    ))
{%- endmacro %}
