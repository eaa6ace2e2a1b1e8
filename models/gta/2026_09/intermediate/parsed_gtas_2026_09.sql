{{ parse_download(raw=source('gta', 'gtas_2026_09'), any_code_spelling=true) }}
