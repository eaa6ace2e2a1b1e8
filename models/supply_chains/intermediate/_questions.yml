models:
  - name: plant_tallies
    description: >
      What `porteira plants` adds up: one row per plant, species, year (0 when unknown), `tally`, tier,
      supplier, kind of lead and set of `lists`, whose names spaces separate. For `delivered` head
      they are the lists that could check it, and for an `exposure` or a `lead` those that have it.
      `both tiers` is the head that tier 2 has in `lists` and tier 1 in `direct_lists`. A `guess` is a
      permit that is a lead across a break somewhere: with its `route`, or with no `kind` where it was
      reached with no break.

  - name: ranking_queries
    description: One row per query that `porteira plants` runs, compiled for this warehouse.

  - name: forward_queries
    description: One row per query that `porteira trace --forward` runs, compiled for this warehouse.
