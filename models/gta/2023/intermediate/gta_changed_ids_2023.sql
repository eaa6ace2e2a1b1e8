{{ changed_ids(
    first_seen_in=[
        ref('clean_gtas_historical'),
        ref('clean_gtas_2023'),
    ]
) }}
