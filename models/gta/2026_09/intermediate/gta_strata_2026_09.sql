{{ animal_strata(parsed=ref('parsed_gtas_2026_09')) }}
