{{ published_findings(
    "finding = 'exposure'",
    extra=['if(row_number() over ' ~ gravest_first() ~ ' = 1, evidence.head, 0) as counted_head']
) }}
