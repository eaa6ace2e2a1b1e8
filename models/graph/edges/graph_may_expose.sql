{{ finding_edges(ref('leads')) }}
