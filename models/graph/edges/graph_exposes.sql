{{ finding_edges(ref('exposures')) }}
