{# `porteira plants` must answer before dbt could start, so its SQL is compiled here. #}
{{ query_rows({
    'plant_years': plant_years('$species', '$name', '$root'),
    'cells': ranking_cells('{plant_years}', '{scopes}', '{by}'),
    'totals': ranking_totals('{cells}', '{scopes}', '$species', '{depth}', '{by_year}'),
    'checks': ranking_checks('{cells}', '{scopes}', '{totals}', '$species', '{depth}'),
    'rows': ranking_rows('{cells}', '{totals}', '{checks}'),
}) }}
