{# `trace --forward` must answer before dbt could start, so its SQL is compiled here. #}
{{ query_rows({
    'sent': lots_sent('{farms}', '$species', '{is_chosen_list}'),
    'lots_from_farms': onward_lots('{reached}', is_yard=false),
    'links_from_farms': onward_links('{reached}', '{onward}', is_yard=false),
    'step_from_farms': step_forward('{reached}', '{onward}', '{links}', is_yard=false),
    'lots_from_yards': onward_lots('{reached}', is_yard=true),
    'links_from_yards': onward_links('{reached}', '{onward}', is_yard=true),
    'step_from_yards': step_forward('{reached}', '{onward}', '{links}', is_yard=true),
    'deliveries': reached_deliveries('{reached}', '{in_year}'),
    'routes': forward_routes('{deliveries}'),
    'destinations': forward_destinations('{sent}', '{deliveries}', '{routes}'),
    'fates': forward_fates('{reached}', '{depth}', '{in_year}'),
    'stopovers': forward_stops('{reached}'),
    'farms': forward_farms('{farms}', '$species', '{sent}'),
    'parties': named_parties('{keys}'),
}) }}
