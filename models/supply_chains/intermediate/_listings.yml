models:
  - name: checkable_lists
    description: >
      One row per list that can hold adverse entries, and one for the owners of companies, with the
      days that it can speak for and what keeps it from speaking at all. `list_bit` stands for it
      in a set of lists.
    data_tests:
      - unique_key:
          arguments:
            columns: [list]

  - name: listed_movements
    description: One row per movement and adverse list entry that touched its origin on that day.
    data_tests:
      - unique_key:
          arguments:
            columns: [movement_key, entry_key]

  - name: uncertain_movements
    description: >
      One row per movement whose origin has a listing that may have held on that day, but is not
      known to. `uncertain_lists` has the `list_bit` of each such list.
    data_tests:
      - unique_key:
          arguments:
            columns: [movement_key]

unit_tests:
  - name: owners_are_covered_by_the_latest_unbroken_releases_that_had_partners
    model: checkable_lists
    given:
      - input: ref('coverage')
        rows: []
      - input: ref('partner_history')
        rows:
          - {cnpj_root: "11222333"}
      - input: source('landed', 'landings')
        format: sql
        rows: |
          select 'cnpj' as dataset,
            '"load_version": "2023-01-14.0", "rows": {"cnpj_partners": 1}'
            || '"load_version": "2026-01-10.0", "rows": {"cnpj_partners": 1}'
            || '"load_version": "2026-02-14.0", "rows": {"cnpj_partners": 1}'
            || '"load_version": "2026-03-14.0", "rows": {"cnpj_companies": 1}' as notes
    expect:
      rows:
        - {list: owners, covers_from: 2026-01-10, covers_until: 2026-02-14}

  - name: an_owner_exposes_a_company_only_while_owning_it
    model: listed_movements
    given:
      - input: ref('movements')
        rows:
          - {movement_key: 1, origin_key: 7, transport_date: 2020-12-31}
          - {movement_key: 2, origin_key: 7, transport_date: 2021-01-01}
          - {movement_key: 3, origin_key: 7, transport_date: 2021-06-30}
          - {movement_key: 4, origin_key: 7, transport_date: 2021-07-01}
      - input: ref('parties')
        rows:
          - {party_key: 7, listing_key: "11222333"}
      - input: ref('listed_parties')
        format: csv
        rows: |
          party,entry_key,matched_on,link_tier,depth,owner_name,owner_role,owned_from,owned_until
          11222333,e,owner,probable,1,BELTRANO,Diretor,2021-01-01,2021-06-30
          11222333,e,owner,exact,2,BELTRANO,Titular,2021-06-01,2021-06-30
      - input: ref('entry_history')
        rows:
          - {entry_key: e, list: ceis, is_adverse: true, in_force_from: 2019-01-01}
    expect:
      rows:
        - {movement_key: 2, owner_name: BELTRANO, owner_role: Diretor, link_tier: probable}
        - {movement_key: 3, owner_name: BELTRANO, owner_role: Titular, link_tier: exact}
