models:
  - name: checkable_lists
    description: >
      One row per list of sanctions, and one for the owners of companies, with the days that it can
      speak for and what keeps it from speaking at all.
    data_tests:
      - unique_key:
          arguments:
            columns: [list]

  - name: adverse_entries
    description: >
      The adverse rows of `lists.entry_history`, with their list's subject and the key of the farm
      that they name.
    data_tests:
      - unique_key:
          arguments:
            columns: [entry_key]

  - name: farms
    description: One row per party of the permits, with what a list entry is compared to.
    data_tests:
      - unique_key:
          arguments:
            columns: [party_key]

  - name: linked_entries
    description: >
      One row per party of the permits and link from its tax number to an entry, unreviewed links
      included, with where the entry lies.

  - name: fitting_entries
    description: >
      One row per party and entry that is not its own, but fits its name and place, its name and
      masked CPF, or its farm.
    data_tests:
      - unique_key:
          arguments:
            columns: [party_key, entry_key]

  - name: movement_findings
    description: >
      One row per movement and entry that touches its origin, with what that amounts to on that day:
      an `exposure`, a `lead` or a `past_event`.
    data_tests:
      - unique_key:
          arguments:
            columns: [movement_key, entry_key]

  - name: finding_evidence
    description: >
      One row per row of `movement_findings`, with what leads back to its permit and its list entry.

  - name: alike_parties
    description: >
      One row per two parties where the second may sell what the first bought: they share a site, or
      else (`is_renamed`) an owner, and nothing shows them to be different farms.

  - name: flagged_movements
    description: >
      One row per movement that a walk may reach (`reached_key`) and movement with a finding that it
      then shows: itself, or one behind a break of the kind `break_kind`.

  - name: quick_suspects
    description: >
      One row per movement that is an exposure (`listed_as` has its origin and entries), or that
      `carries_on` animals which may have left one within `pass_through_days`.

  - name: quick_second_purchases
    description: >
      The suspect lots that each plant's and year's direct suppliers bought and kept for at most
      `pass_through_days`, and those out of a yard where a suspect one was sold.

  - name: quick_third_purchases
    description: The same for the suppliers in `quick_second_tier`.

  - name: quick_fourth_purchases
    description: The same for the suppliers in `quick_third_tier`, and for exposures only.

  - name: quick_second_tier
    description: >
      The suspect lots in tier 2 of each plant and year that could get there within
      `pass_through_days`.

  - name: quick_third_tier
    description: The same for tier 3.

  - name: quick_exposures
    description: >
      The exposures in tiers 2 to 4 whose animals could get to the plant within `pass_through_days`.

  - name: quick_passes
    description: The pass-throughs, as rows of the macro `findings_in`.
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_key, year, tier, movement_key, entry_key]

  - name: flagged_purchases
    description: >
      The lots of `flagged_movements` that each plant's and year's direct suppliers bought, and those
      out of a yard where one was sold.

  - name: flagged_auctioned_lots
    description: The lots of `flagged_movements` that were sold in the yards of `flagged_purchases`.

  - name: plant_findings
    description: >
      The rows of `movement_findings` in tiers 1 and 2 of each plant and year, and the pass-
      throughs.
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_key, year, tier, movement_key, entry_key, kind]

  - name: finding_queries
    description: >
      One row per query that `porteira trace` and the reports run, compiled from the macros that
      build the tables. Names in braces stand for tables or columns.
    data_tests:
      - unique_key:
          arguments:
            columns: [name]

unit_tests:
  - name: a_party_exposes_a_company_in_its_role_and_only_while_it_has_that_role
    model: movement_findings
    given:
      - input: ref('movements')
        rows:
          - {movement_key: 1, origin_key: 7, transport_date: 2020-12-31}
          - {movement_key: 2, origin_key: 7, transport_date: 2021-01-01}
          - {movement_key: 3, origin_key: 7, transport_date: 2021-06-30}
          - {movement_key: 4, origin_key: 7, transport_date: 2021-07-01}
      - input: ref('linked_entries')
        format: csv
        rows: |
          party_key,entry_key,relation,link_tier,depth,owned_from,owned_until
          7,e,officer,probable,1,2021-01-01,2021-06-30
          7,e,owner,exact,2,2021-06-01,2021-06-30
      - input: ref('fitting_entries')
        rows: []
      - input: ref('adverse_entries')
        rows:
          - {entry_key: e, list: ceis, is_adverse: true, in_force_from: 2019-01-01}
    expect:
      rows:
        - {movement_key: 2, finding: exposure, kind: officer_listed, link_tier: probable}
        - {movement_key: 3, finding: exposure, kind: owner_listed, link_tier: exact}

  - name: a_fine_is_a_past_event_and_no_exposure
    model: movement_findings
    given:
      - input: ref('movements')
        rows:
          - {movement_key: 1, origin_key: 7, transport_date: 2018-01-01}
          - {movement_key: 2, origin_key: 7, transport_date: 2024-01-01}
      - input: ref('linked_entries')
        rows:
          - {party_key: 7, entry_key: e, relation: self, link_tier: exact}
      - input: ref('fitting_entries')
        rows: []
      - input: ref('adverse_entries')
        format: csv
        rows: |
          entry_key,list,is_adverse,category,starts_on,in_force_from,possibly_from
          e,cnep,true,Multa,2018-03-01,2018-03-01,2018-03-01
    expect:
      rows:
        - {movement_key: 2, finding: past_event}

  - name: owners_are_covered_by_the_latest_unbroken_releases_that_had_partners
    model: registry_coverage
    given:
      - input: ref('companies')
        rows:
          - {cnpj_root: "11222333"}
      - input: source('landed', 'landings')
        format: sql
        rows: |
          select 'cnpj' as dataset, '{"releases": ['
            || '{"load_version": "2023-01-14.0", "rows": {"cnpj_partners": 1}},'
            || '{"load_version": "2026-01-10.0", "rows": {"cnpj_partners": 1}},'
            || '{"load_version": "2026-02-14.0", "rows": {"cnpj_partners": 1}},'
            || '{"load_version": "2026-03-14.0", "rows": {"cnpj_companies": 1}}]}' as notes
    expect:
      rows:
        - {covers_from: 2026-01-10, clears_until: 2026-05-25}
