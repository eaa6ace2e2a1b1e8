"""`porteira serve`: a local web app over `answers`, `sources` and `present`."""
