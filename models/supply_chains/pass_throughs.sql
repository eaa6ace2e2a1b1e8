{{ published_findings("kind = 'pass_through'", extra=['evidence.same_owner']) }}
