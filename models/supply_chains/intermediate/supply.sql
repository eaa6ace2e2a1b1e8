{# Summed apart: over their union, DuckDB takes the memory that the second tier's join needs. #}
{% for tier in plant_tiers(routes=false) %}
    select * from ({{ supply_by_origin(tier, ['plant_key', 'year']) }})
    {{ 'union all' if not loop.last }}
{% endfor %}
