{{ published_findings(
    "finding = 'exposure'",
    extra=['if(evidence.is_gravest, evidence.head, 0) as counted_head']
) }}
