{{ parse_historical(raw=source('gta', 'gtas_historical')) }}
