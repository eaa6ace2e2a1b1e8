{{ animal_strata(parsed=ref('parsed_gtas_2025_02')) }}
