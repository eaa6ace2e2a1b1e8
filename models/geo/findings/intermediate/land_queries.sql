{# The commands must answer before dbt could start, so their queries are compiled here. #}
{{ stored_stages({
    'period_deliveries': delivered_lots(
        'destination_key in ({plants}) and species = $species and coalesce('
        ~ 'day_number between ' ~ day_number('cast($since as date)') ~ ' and ' ~ day_number('cast($until as date)')
        ~ ', year between extract(year from cast($since as date)) and extract(year from cast($until as date)), true)'
    ),
    'placements': placed_movements('{reached}'),
    'screened_placements': placed_rows(),
    'land_hits': findings_on_the_day('{placements}'),
    'land_results': placement_results('{placements}', '{land_hits}'),
    'land_tiers': land_by_tier('{land_results}'),
    'land_properties': land_by_property('{land_results}'),
    'land_evidence': land_evidence('{land_hits}'),
    'land_farms': named_suppliers('{land_properties}'),
    'land': land_by_row('{land_results}'),
    'outlines': property_outlines('{codes}'),
    'overlap_shapes': overlap_shapes('{codes}'),
}) }}
