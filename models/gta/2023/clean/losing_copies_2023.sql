{{ losing_copies(copies=ref('gta_copies_2023'), clean=ref('clean_gtas_2023')) }}
