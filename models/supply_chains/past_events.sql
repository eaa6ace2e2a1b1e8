{{ published_findings("finding = 'past_event'") }}
