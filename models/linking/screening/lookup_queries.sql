{# Kept apart from `screening_queries`, so that `porteira owners` needs no supply chains. #}
{{ stored_stages({
    'cells': screening_cells(),
    'written_ids': screening_written_ids(),
    'numbers': screening_numbers(),
    'ids': screening_ids(),
    'lists': screening_lists(),
    'owner_listings': screening_owner_listings(),
}) }}
