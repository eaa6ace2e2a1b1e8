{#
    The columns of `lists.entries` that `list_entries` passes on as a list gives them. Each is trimmed
    text, unless it has here the expression that stands for "none", which sets another type.
#}
{% macro plain_entry_columns() %}
    {{ return({
        'category': none,
        'status': none,
        'authority': none,
        'case_number': none,
        'description': none,
        'property_name': none,
        'address': none,
        'city': none,
        'geocode': none,
        'country': none,
        'countries': none,
        'birth_dates': none,
        'passports': none,
        'brazilian_ids': none,
    }) }}
{% endmacro %}


{# The columns of `lists.entries` that say what was published, whatever the release. #}
{% macro entry_facts(without=[]) %}
    {% set facts = [
        'list', 'entry_id', 'name', 'party_kind', 'document', 'document_kind', 'cnpj_root',
        'is_adverse', 'starts_on', 'ends_on', 'in_force_until', 'has_unknown_dates', 'fine',
        'state', 'latitude', 'longitude', 'area_hectares',
    ] + plain_entry_columns() | list %}
    {{ return(facts | reject('in', without) | list) }}
{% endmacro %}


{#
    What `published_rows` adds to a list's row, and `list_entries` needs. The row stood unchanged in
    every release from `first_load_version` to `load_version`, whose date is `release_date`.
    `removed_on` is the date of the next. The rows of one party (`together_by`) share all four.
#}
{% macro sighting_columns() -%}
    copies, first_load_version, load_version, release_date, removed_on
{%- endmacro %}
