{{ losing_copies(copies=ref('gta_copies_historical'), clean=ref('clean_gtas_historical')) }}
