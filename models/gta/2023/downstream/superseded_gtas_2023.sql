{{ superseded_gtas(
    permits=ref('gtas_consolidated_2023'),
    first_seen_in=[
        ref('clean_gtas_historical'),
        ref('clean_gtas_2023'),
    ],
    ids=ref('gta_changed_ids_2023')
) }}
