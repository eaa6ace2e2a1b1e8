{{ consolidate_gtas(
    by_priority=[
        ref('clean_gtas_2026_09'),
        ref('clean_gtas_historical'),
        ref('clean_gtas_2025_02'),
    ],
    first_seen_in=[
        ref('clean_gtas_historical'),
        ref('clean_gtas_2023'),
        ref('clean_gtas_2025_02'),
        ref('clean_gtas_2026_09'),
    ],
    ids=ref('gta_changed_ids_2026_09'),
    backfill=true
) }}
