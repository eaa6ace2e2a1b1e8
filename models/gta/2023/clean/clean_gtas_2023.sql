{{ clean_gtas(
    parsed=ref('parsed_gtas_2023'),
    places=ref('gta_places_2023'),
    strata=ref('gta_strata_2023'),
    copies=ref('gta_copies_2023'),
    row_source='2023',
    gta_source_year='2023'
) }}
