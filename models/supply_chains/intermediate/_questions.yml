models:
  - name: listed_permits
    description: One row per movement with an exposure, with the sets of lists, as sums of `list_bits`.

  - name: twice_exposed_head
    description: >
      The head that tier 2 has in `lists` and tier 1 in `direct_lists`. One row per plant, species,
      year and those two sets.

  - name: plant_cases
    description: >
      One row per plant, species, year, tier and exposed supplier, or supplier and kind of lead.
      `lasting_lists` are those of its `lists` that still count when all years are taken together.

  - name: plant_tallies
    description: >
      What `porteira plants` adds up: one row per `tally`, plant, species, year (0 when unknown), tier
      and sets of lists, which are sums of `list_bits`. `delivered` is head, by the `lists` that could
      check it. `exposed` is head by the `lists` that have it, and the `other_lists` of the headline.
      `exposed twice` is head that tier 2 has in `lists` and tier 1 in `other_lists`. `suppliers` and
      `leads` are counts, which the year -1 gives again for all years together. `no plant` is head
      sent for slaughter to an end that is no holding.

  - name: sent_lots
    description: >
      The rows of `flows` in the order of the herds that they leave, so that a walk forward reads only
      the lots of the farms that it reaches.

  - name: ranking_queries
    description: One row per query that `porteira plants` runs, compiled for this warehouse.

  - name: forward_queries
    description: One row per query that `porteira trace --forward` runs, compiled for this warehouse.
