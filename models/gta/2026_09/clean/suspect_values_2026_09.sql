{{ suspect_values(
    parsed=ref('parsed_gtas_2026_09'),
    strata=ref('gta_strata_2026_09'),
    clean=ref('clean_gtas_2026_09')
) }}
