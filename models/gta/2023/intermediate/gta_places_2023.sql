{{ locate_places(parsed=ref('parsed_gtas_2023'), use_stated_geocodes=false) }}
