snapshots:
  - name: finding_history
    description: >
      What the watchlist was found to be, over time. One row per finding and state, which held from
      `dbt_valid_from` until `dbt_valid_to` (UTC). Its other columns are those of
      `raw.watch_findings`, from which it can be made again in full.
    data_tests:
      - unique_key:
          arguments: {columns: [finding_key, dbt_valid_from]}
