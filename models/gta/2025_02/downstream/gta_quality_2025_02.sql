{{ vintage_quality(
    vintage='2025_02',
    used=['historical', '2025_02'],
    unused=['2023'],
    ids=ref('gta_changed_ids_2025_02')
) }}
