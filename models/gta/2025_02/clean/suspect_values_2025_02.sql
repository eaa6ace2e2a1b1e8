{{ suspect_values(
    parsed=ref('parsed_gtas_2025_02'),
    strata=ref('gta_strata_2025_02'),
    clean=ref('clean_gtas_2025_02')
) }}
