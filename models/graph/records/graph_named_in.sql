{{ record_edges('exact') }}
