{{ locate_places(parsed=ref('parsed_gtas_historical'), use_stated_geocodes=true) }}
