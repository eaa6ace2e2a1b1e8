{{ source_quality(
    raw=source('gta', 'gtas_2025_02'),
    parsed=ref('parsed_gtas_2025_02'),
    strata=ref('gta_strata_2025_02'),
    clean=ref('clean_gtas_2025_02'),
    losing=ref('losing_copies_2025_02'),
    suspect=ref('suspect_values_2025_02'),
    row_source='2025_02'
) }}
