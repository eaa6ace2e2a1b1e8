{{ source_quality(
    raw=source('gta', 'gtas_2023'),
    parsed=ref('parsed_gtas_2023'),
    strata=ref('gta_strata_2023'),
    clean=ref('clean_gtas_2023'),
    losing=ref('losing_copies_2023'),
    suspect=ref('suspect_values_2023'),
    row_source='2023'
) }}
