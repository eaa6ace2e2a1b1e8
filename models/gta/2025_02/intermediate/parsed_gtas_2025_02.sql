{{ parse_download(raw=source('gta', 'gtas_2025_02'), any_code_spelling=false) }}
