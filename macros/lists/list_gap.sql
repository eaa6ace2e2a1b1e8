{#
    Why finding nothing in a list proves nothing for the days from `first_day` to `last_day`:
    not_loaded, incomplete, undated, too_old or starts_later. Null when the list speaks for them
    all, which is what "checked" means wherever it is said. `list` is a row of `lists.coverage`.
#}
{% macro list_gap(list, first_day, last_day) -%}
    case
        when not {{ list }}.is_loaded then 'not_loaded'
        when {{ list }}.missing_tables is not null then 'incomplete'
        when {{ first_day }} >= {{ list }}.covers_from and {{ last_day }} <= {{ list }}.clears_until
            then null
        when {{ first_day }} < {{ list }}.covers_from then 'starts_later'
        when not {{ list }}.is_date_known then 'undated'
        else 'too_old'
    end
{%- endmacro %}
