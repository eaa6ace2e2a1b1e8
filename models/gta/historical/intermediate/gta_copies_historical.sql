{{ permit_copies(
    parsed=ref('parsed_gtas_historical'),
    places=ref('gta_places_historical'),
    strata=ref('gta_strata_historical'),
    row_source='historical'
) }}
