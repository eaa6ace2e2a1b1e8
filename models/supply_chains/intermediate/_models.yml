models:
  - name: end_spellings
    description: >
      One row per way that counted permits write an end, with the party that it stands for. The six
      columns of the key are as written, with an empty text for null.
    data_tests:
      - unique_key:
          arguments:
            columns: [tax_number, farmer, geocode, code, name, role]

  - name: parties
    description: >
      One row per holding, and one for each owner and municipality (either may be unknown) whose
      ends name no holding. The latter have no `holding_id`, and no chain passes through them.
    data_tests:
      - unique_key:
          arguments:
            columns: [party_key]

  - name: sites
    description: >
      One row per party, with what kind of place it is. Owners who use one establishment code share
      a `site_key`, and chains go on between them. A venue does nothing but hold gatherings.
    data_tests:
      - unique_key:
          arguments:
            columns: [party_key]

  - name: returns
    description: >
      One row per permit that sends animals back from a plant, port or gathering, and per delivery
      that they came on, with the head that cancel out.
    data_tests:
      - unique_key:
          arguments:
            columns: [permit_id]

  - name: animal_classes
    description: >
      One row per species, sex and age band. An unknown sex is empty, and an unknown age spans a
      whole life.
    data_tests:
      - unique_key:
          arguments:
            columns: [species, sex, lower_age, upper_age]

  - name: lots
    description: >
      One row per movement and stratum, less what was sent back. `place` is the stratum's, or 0 for
      the animals that no stratum describes.

  - name: batches
    description: >
      One row per direction, holding, day and class, in herds that animals both join and leave.
      `emptyings` counts how often the herd had sold all that it bought before that day.

  - name: usual_stays
    description: >
      One row per herd, with the stay that best explains its departures by its arrivals, and how
      sure that is. Both are on the scale of `stay_scale`.
    data_tests:
      - unique_key:
          arguments:
            columns: [herd_key]

  - name: weighted_links
    description: >
      The rows of the macro `possible_links`, each weighted by its fit and by how usual its stay is.

  - name: arrival_scales
    description: >
      One row per linked batch of arrivals. Its `scale` is below 1 when a first sharing-out would
      use it up more than once, so that the second draws more on the others.

  - name: inflows
    description: >
      One row per linked batch of departures, with the weighted head that it is shared among.

  - name: passable_arrivals
    description: >
      One row per linked batch of arrivals, scaled so that no more goes on than came. `passed_share`
      is the part that goes on.

  - name: flows
    description: >
      One row per lot, with all that the walk needs. The head that pass from an arrival to a
      departure are its `passable_head`, times the link's `weight`, times the departure's `head`
      over its `inflow`. `origin_share` is the part that counts as the origin's own: all, unless it
      leaves a yard.

  - name: yard_links
    description: >
      The links within gatherings and plants' pens, and those that go on through a second one, by
      way of the movement `by_way_of`.

  - name: deliveries
    description: >
      The lots of every plant's first tier. One that leaves a gathering stands beside its sellers'.
