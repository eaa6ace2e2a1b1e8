name: porteira
profile: porteira
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  indirect_selection: buildable
  skip_nodes_if_on_run_start_fails: true
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

on-run-start:
  - "{{ prepare_warehouse() }}"
  - "{{ prepare_lists() }}"
  - "{{ require_downloads() }}"

on-run-end:
  - "{{ record_failures(results) }}"

vars:
  # The downloads, oldest first.
  gta_vintages: ["2023", "2025_02", "2026_09"]
  # The word before the year in `gta_source`.
  gta_source_prefix: API
  # Whether backfill treats an empty string as missing.
  gta_backfill_blanks: false
  # A network file's name. The five groups: tax number, state, year, end year, part.
  network_name_pattern: '([0-9A-Za-z]+)_([A-Za-z]{2})_(\d{4})(?:[-_](\d{4}))?(?:_(?:part_?)?(\d+))?\.json'
  # Who may read each table on BigQuery: {roles/bigquery.dataViewer: ["group:team@example.org"]}
  bigquery_grants: {}
  # Permits that are in BigQuery already: {"2026_09": {table: project.dataset.table, json_column: data}}
  gta_raw_tables: {}
  # The vintage that supply chains are traced in; the newest when null.
  supply_chain_vintage: null
  # How long after animals reach a holding its departures may still include them.
  supply_chain_window_days: 1461
  # The longest stay at an auction or a fair.
  gathering_days: 15
  # How far the ages declared on two permits may be from fitting each other.
  age_tolerance_months: 4
  # The longest way from a listed holding to a plant that makes a pass-through.
  pass_through_days: 90
  # A listing that begins within this many days after a sale is a lead.
  listed_later_days: 365
  # An overlap is a sliver when it is smaller than this, or no circle this wide fits in it.
  sliver_hectares: 0.09
  sliver_metres: 15
  # A PRODES polygon under this size is measured together with those that touch it.
  clearing_patch_hectares: 6.25

models:
  porteira:
    +materialized: reusable_table
    <<: &every_table
      +enabled: "{{ (target.type != 'athena') | as_bool }}"
      +labels: {created_by: porteira}
      +pre-hook: "{{ refuse_foreign_table(this) }}"
      +post-hook: "{{ record_build() }}{% do grant_access() %}"

    gta:
      +schema: gtas
      +tags: gtas
      # A vintage's tag covers all that it reads: the macro `tag_for_vintages` adds it to the
      # earlier sources' models. `porteira gta new-vintage` extends this list.
      places:
        +tags: &every_vintage [gtas, gta_2023, gta_2025_02, gta_2026_09]

      # Vintage 2023
      "2023":
        +tags: gta_2023

      # Vintage 2025_02
      "2025_02":
        +tags: gta_2025_02

      # Vintage 2026_09
      "2026_09":
        +tags: gta_2026_09

    companies:
      +schema: companies
      staging:
        +materialized: ephemeral

    securities:
      +schema: securities

    lists:
      +schema: lists

    public_records:
      +schema: public_records
      +tags: public_records

    linking:
      +schema: linking
      +tags: linking

    search:
      +schema: linking
      +tags: search

    supply_chains:
      +schema: supply_chains
      +tags: supply_chains

    geo:
      +schema: geo
      +tags: geo

    graph:
      +schema: graph
      +tags: graph

    watchlist:
      +schema: watchlist

snapshots:
  porteira:
    +schema: watchlist
    <<: *every_table

seeds:
  porteira:
    +schema: gtas
    <<: *every_table
    gta: &gta_seeds
      +tags: *every_vintage
    places: *gta_seeds

sources: &athena_apart
  porteira:
    +enabled: &off_athena "{{ (target.type != 'athena') | as_bool }}"
    athena:
      +enabled: "{{ (target.type == 'athena') | as_bool }}"

data_tests: *athena_apart

exposures:
  porteira:
    +enabled: *off_athena

unit_tests:
  porteira:
    # Their fixtures are written for DuckDB, where they cost nothing to run.
    +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
