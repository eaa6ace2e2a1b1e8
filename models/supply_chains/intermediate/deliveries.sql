{% set delivered %}
    select
        destination_key as plant_key,
        year,
        cast(1 as int64) as tier,
        {{ lot_columns() | join(', ') }},
        -- A plant may send some back to a farm that did not bring them.
        head * (1 - passed_share) as head,
        head_at_most,
        cast({{ unknown_head() }} as int64) as herd_at_most,
        '' as onward_route,
        false as through_gathering,
        false as changes_owner
    from {{ ref('flows') }}
    where is_delivery and passed_share < 0.999999999
{% endset %}

{{ through_yards(
    '(' ~ delivered ~ ' and origin_share > 0)', '(' ~ delivered ~ ' and leaves_yard)', ['plant_key', 'year']
) }}
{{ preferably_ordered_by('plant_key') }}
