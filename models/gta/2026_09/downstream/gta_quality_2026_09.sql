{{ vintage_quality(
    vintage='2026_09',
    used=['2026_09', 'historical', '2025_02'],
    unused=['2023'],
    ids=ref('gta_changed_ids_2026_09')
) }}
