{#
    An aggregate: a group's distinct words in order, with spaces between. None may hold a space.
    DuckDB cannot spill an aggregate that has an order, so there each group is sorted afterwards.
#}
{% macro sorted_words(word) -%}
    {{ by_dialect(
        "array_to_string(list_sort(split(string_agg(distinct " ~ word ~ ", ' '), ' ')), ' ')",
        "string_agg(distinct " ~ word ~ ", ' ' order by " ~ word ~ ')'
    ) }}
{%- endmacro %}
