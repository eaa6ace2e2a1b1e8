{{ ofac_entries('ofac') }}
