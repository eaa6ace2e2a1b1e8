{{ locate_places(parsed=ref('parsed_gtas_2025_02'), use_stated_geocodes=false) }}
