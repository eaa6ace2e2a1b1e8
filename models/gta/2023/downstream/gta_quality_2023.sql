{{ vintage_quality(
    vintage='2023',
    used=['historical', '2023'],
    unused=[],
    ids=ref('gta_changed_ids_2023')
) }}
