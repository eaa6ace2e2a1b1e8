{#
    Whether an entry records something that happened on a day and bars nothing: a fine, a warning,
    a ruling. A dismissal with a stated end bars the person from office until then.
#}
{% macro is_past_event(entry) -%}
    {% set category = entry ~ '.category' -%}
    {% set events = '(?i)^\\s*(?:multa|advert.ncia|admoesta|condena|perdimento'
        ~ '|publica..o extraordin|contas julgadas irregulares\\s*$)' -%}
    {% set dismissals = '(?i)^\\s*(?:demiss|cassa..o de|destitui|perda d. (?:cargo|emprego))' -%}
    {% set bars = '(?i)inabilita|inidone|proibi|suspens|impedi|interdi|embarg' -%}
    coalesce(
        (
            {{ regexp_contains(category, events) }}
            or {{ regexp_contains(category, dismissals) }} and {{ entry }}.ends_on is null
        )
        and not {{ regexp_contains(category, bars) }},
        false
    )
{%- endmacro %}


{# Whether a sanction lasts until it is lifted, so that its stated end is only the earliest one. #}
{% macro has_no_fixed_term(entry) -%}
    coalesce({{ regexp_contains(entry ~ '.category', '(?i)sem prazo|prazo indeterminado') }}, false)
{%- endmacro %}


{# Whether a row of `entries` or `entry_history` is a sanction that is known to have held on `day`. #}
{% macro in_force_on(entry, day) -%}
    (
        {{ entry }}.is_adverse
        and {{ day }} >= {{ entry }}.in_force_from
        and {{ day }} <= coalesce({{ entry }}.in_force_until, {{ day }})
        and not {{ is_past_event(entry) }}
    )
{%- endmacro %}


{# Whether a row of `entry_history` is a sanction that may have held on `day`. #}
{% macro possibly_in_force_on(entry, day) -%}
    (
        {{ entry }}.is_adverse
        and {{ day }} >= coalesce({{ entry }}.possibly_from, {{ day }})
        and (
            {{ day }} <= coalesce({{ entry }}.possibly_until, {{ day }})
            or {{ has_no_fixed_term(entry) }} and coalesce({{ day }} < {{ entry }}.removed_on, true)
        )
        and not {{ is_past_event(entry) }}
    )
{%- endmacro %}
