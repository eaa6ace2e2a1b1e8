{{ locate_places(parsed=ref('parsed_gtas_2026_09'), use_stated_geocodes=true) }}
