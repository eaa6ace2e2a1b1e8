{{ published_findings("finding = 'lead'", extra=['evidence.basis', 'evidence.same_owner']) }}
