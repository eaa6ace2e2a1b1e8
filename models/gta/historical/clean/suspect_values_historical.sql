{{ suspect_values(
    parsed=ref('parsed_gtas_historical'),
    strata=ref('gta_strata_historical'),
    clean=ref('clean_gtas_historical')
) }}
