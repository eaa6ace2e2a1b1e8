{{ ofac_entries('ofac_non_sdn') }}
