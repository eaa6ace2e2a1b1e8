{{ source_quality(
    raw=source('gta', 'gtas_2026_09'),
    parsed=ref('parsed_gtas_2026_09'),
    strata=ref('gta_strata_2026_09'),
    clean=ref('clean_gtas_2026_09'),
    losing=ref('losing_copies_2026_09'),
    suspect=ref('suspect_values_2026_09'),
    row_source='2026_09'
) }}
