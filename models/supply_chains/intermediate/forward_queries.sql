{# `trace --forward` must answer before dbt could start, so its SQL is compiled here. #}
{{ query_rows({
    'sent': lots_sent('{farms}', '$species', '{is_chosen_list}'),
    'from_farms': step_forward('{reached}', is_yard=false),
    'from_yards': step_forward('{reached}', is_yard=true),
    'deliveries': reached_deliveries('{reached}', '{in_year}'),
    'routes': forward_routes('{deliveries}'),
    'destinations': forward_destinations('{sent}', '{deliveries}', '{routes}'),
    'fates': forward_fates('{reached}', '{depth}', '{in_year}'),
    'stopovers': forward_stops('{reached}'),
    'farms': forward_farms('{farms}', '$species', '{sent}'),
    'parties': named_parties('{keys}'),
}) }}
