{{ parse_download(raw=source('gta', 'gtas_2023'), any_code_spelling=false) }}
