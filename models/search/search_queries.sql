{# `{each_COLUMN_in_STAGE}` becomes a list of constants, by which a sorted table skips its rows. #}
{% set stages = {
    'cells': screening_cells(),
    'typed': typed_text(),
    'typed_numbers': typed_tax_numbers(),
    'readings': typed_readings(),
    'typed_properties': "select id from {readings} where type = 'property'",
    'numbered': numbered_subjects(),
    'terms': search_terms(),
    'spellings': term_spellings(),
    'sought_terms': sought_terms(),
    'sought_spellings': sought_spellings(),
    'likely': likely_subjects(),
    'chosen': 'select subject_key from {numbered} union distinct select subject_key from {likely}',
    'named': named_subjects(),
    'results': search_results('{named}'),
    'number_results': search_results('(' ~ no_named_subjects() ~ ')'),
    'unread': has_unread_subjects(),
    'searched': searched_data(),
} %}
{% do stages.update(describing_stages('found', 'chosen', typed_property())) %}
{{ stored_stages(stages) }}
