{{ losing_copies(copies=ref('gta_copies_2025_02'), clean=ref('clean_gtas_2025_02')) }}
