{{ rejected_gtas(parsed=ref('parsed_gtas_historical')) }}
