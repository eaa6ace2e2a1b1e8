{{ record_edges('probable') }}
