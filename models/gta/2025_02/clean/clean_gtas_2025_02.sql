{{ clean_gtas(
    parsed=ref('parsed_gtas_2025_02'),
    places=ref('gta_places_2025_02'),
    strata=ref('gta_strata_2025_02'),
    copies=ref('gta_copies_2025_02'),
    row_source='2025_02',
    gta_source_year='2025_02'
) }}
