{{ losing_copies(copies=ref('gta_copies_2026_09'), clean=ref('clean_gtas_2026_09')) }}
