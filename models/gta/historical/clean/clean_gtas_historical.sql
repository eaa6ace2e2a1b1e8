{{ clean_gtas(
    parsed=ref('parsed_gtas_historical'),
    places=ref('gta_places_historical'),
    strata=ref('gta_strata_historical'),
    copies=ref('gta_copies_historical'),
    row_source='historical'
) }}
