{{ animal_strata(parsed=ref('parsed_gtas_historical')) }}
