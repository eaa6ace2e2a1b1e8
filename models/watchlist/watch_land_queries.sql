{# Kept apart from `watch_queries`, so that no table of land is built until some is loaded. #}
-- depends_on: {{ ref('land_queries') }}
{{ stored_stages({
    'watch_deliveries': watch_deliveries(),
    'watch_placements': placed_movements('{watch_deliveries}'),
    'watch_supplier_hits': findings_on_the_day('{watch_placements}'),
    'watch_own_land': watch_own_land(),
    'watch_supplier_land': watch_supplier_land(),
    'watch_land': 'select * from {watch_own_land} ' ~ union_by_name()
    ~ ' select * from {watch_supplier_land}',
    'watch_layers': loaded_layers(),
}) }}
