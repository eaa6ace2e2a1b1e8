{{ clean_gtas(
    parsed=ref('parsed_gtas_2026_09'),
    places=ref('gta_places_2026_09'),
    strata=ref('gta_strata_2026_09'),
    copies=ref('gta_copies_2026_09'),
    row_source='2026_09',
    gta_source_year='2026'
) }}
