{{ suspect_values(
    parsed=ref('parsed_gtas_2023'),
    strata=ref('gta_strata_2023'),
    clean=ref('clean_gtas_2023')
) }}
