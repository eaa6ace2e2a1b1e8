{{ superseded_gtas(
    permits=ref('gtas_consolidated_2025_02'),
    first_seen_in=[
        ref('clean_gtas_historical'),
        ref('clean_gtas_2023'),
        ref('clean_gtas_2025_02'),
    ],
    ids=ref('gta_changed_ids_2025_02')
) }}
