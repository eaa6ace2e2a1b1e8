{# The words of the names that lists give with no document, for a FROM clause. #}
{% macro undocumented_words() -%}
    (select * from {{ ref('listed_name_words') }} where is_undocumented)
{%- endmacro %}


{#
    A query with a row for each name in `matches` (from `search_names`) and each entry that bears a
    name like it. `listing_names` is that table, perhaps with a WHERE clause.
#}
{% macro entries_named(matches, listing_names) %}
    select
        matches.name,
        listed.entry_key,
        listed.name as listed_name,
        matches.score,
        listed.is_weak,
        matches.is_equal
    from ({{ matches }}) as matches
    inner join (select * from {{ listing_names }}) as listed on matches.other_name = listed.name
    -- A nickname is little to go by even when it is spelt the same.
    where not listed.is_weak or matches.score >= 0.9
    qualify row_number() over (
        partition by matches.name, listed.entry_key
        order by listed.is_weak, matches.score desc, listed.name
    ) = 1
{% endmacro %}
