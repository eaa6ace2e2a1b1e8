{{ source_quality(
    raw=source('gta', 'gtas_historical'),
    parsed=ref('parsed_gtas_historical'),
    strata=ref('gta_strata_historical'),
    clean=ref('clean_gtas_historical'),
    losing=ref('losing_copies_historical'),
    suspect=ref('suspect_values_historical'),
    row_source='historical'
) }}
