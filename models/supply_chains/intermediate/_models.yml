models:
  - name: end_spellings
    description: >
      One row per way that counted permits write an end, with the party that it stands for. The six
      columns of the key are as written, with an empty text for null.
    data_tests:
      - unique_key:
          arguments:
            columns: [tax_number, farmer, geocode, code, name, is_slaughter]

  - name: parties
    description: >
      One row per holding, and one for each owner and municipality (either may be unknown) whose
      ends name no holding. The latter have no `holding_id`, and no chain passes through them.
    data_tests:
      - unique_key:
          arguments:
            columns: [party_key]

  - name: flows
    description: >
      One row per movement, with the numbers that attribution needs. `origin_inflow` is the head
      that reached the origin in the window before it. `passable_head` is its head, scaled down when
      later departures would claim more than it brought. Each herd's days with arrivals are numbered:
      `arrival` is this one's at its destination, and its window at its origin runs from
      `first_arrival` (or `first_recent_arrival`, for a pass-through) to `last_arrival`.
    data_tests:
      - unique_key:
          arguments:
            columns: [movement_key]

  - name: supply
    description: One row per plant, year, species, tier and origin, unidentified origins included.
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_key, year, species, tier, origin_key]
      - passes_on_no_more_than_was_sent
