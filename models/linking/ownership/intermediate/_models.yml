models:
  - name: registry_coverage
    description: >
      The days for which the registry gives a company's owners, in the columns of `lists.coverage`
      that `list_gap` reads. One row.
    data_tests:
      - unique_key:
          arguments: {columns: [is_loaded]}
    columns:
      - {name: is_date_known, data_type: bool, description: Always true.}
      - {name: missing_tables, data_type: string, description: Always null.}
      - {name: is_loaded, data_type: bool, description: Whether companies and partners are loaded.}
      - {name: covers_from, data_type: date, description: "The first release, or the first after a long gap."}
      - {name: clears_until, data_type: date, description: 100 days after the newest release.}
