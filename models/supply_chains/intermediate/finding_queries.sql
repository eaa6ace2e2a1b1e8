{# `trace` and the reports must answer before dbt could start, so their SQL is compiled here. #}
{% set queries = {
    'findings': findings_in('{movements}', [], '{depth}'),
    'findings_by_plant': findings_in('{movements}', ['plant_key', 'year'], '{depth}'),
    'origins_by_plant': traced_origins('{reached}', ['plant_key', 'year']),
    'lasting': 'select * from {findings} as findings qualify ' ~ is_lasting(),
    'evidence': with_evidence('{findings}'),
    'totals': sum_up('{origins}', '{findings}', '{by}', '{leads_by}'),
    'kinds': sum_by_kind(counted_once('{findings}'), 'tier'),
    'municipalities': sum_by_municipality('{origins}', '{findings}'),
    'cases': sum_by_case('{origins}', '{findings}', '{by}'),
    'stops': named_legs('{findings}'),
    'largest': largest_suppliers('{origins}', '{most}'),
    'checks': check_lists('{totals}'),
    'conclusions': conclude('{checks}', '{by}'),
} %}

{{ query_rows(queries) }}
