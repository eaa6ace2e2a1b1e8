# The macros that a vintage's models call, in the order of the pipeline.
anchors:
  - &raw {name: raw, type: relation, description: "The landed records, as `source('gta', …)`."}
  - &parsed {name: parsed, type: relation, description: The source's `parsed_gtas` model.}
  - &places {name: places, type: relation, description: The source's `gta_places` model.}
  - &strata {name: strata, type: relation, description: The source's `gta_strata` model.}
  - &clean {name: clean, type: relation, description: The source's `clean_gtas` model.}
  - &permits {name: permits, type: relation, description: A `gtas_consolidated` model.}
  - &row_source {name: row_source, type: string, description: "The source: `historical` or a vintage."}
  - &gta_source_year
    name: gta_source_year
    type: optional[string]
    description: Ends the `gta_source` of the records that name no agency, as in `API 2026`.
  - &first_seen_in
    name: first_seen_in
    type: list[relation]
    description: The clean tables of every source up to the vintage's own download, oldest first.
  - &ids
    name: ids
    type: optional[relation]
    description: The vintage's `gta_changed_ids` model. Worked out in place when left out.

macros:
  - name: parse_download
    description: A download's distinct records, each with its number and its fields as text.
    arguments:
      - *raw
      - name: any_code_spelling
        type: bool
        description: Take an establishment's code under any of its keys, and only when it is a code.

  - name: parse_historical
    description: The historical source's distinct records, in the shape of `parse_download`.
    arguments: [*raw]

  - name: animal_strata
    description: Each distinct text of a permit's animals, as a row per label.
    arguments: [*parsed]

  - name: permit_copies
    description: The records that share a number, typed, told apart into permits and ranked.
    arguments: [*parsed, *places, *strata, *row_source, *gta_source_year]

  - name: clean_gtas
    description: One typed row per permit of a source.
    arguments:
      - *parsed
      - *places
      - *strata
      - *row_source
      - *gta_source_year
      - name: copies
        type: optional[relation]
        description: The source's `gta_copies` model. Worked out in place when left out.

  - name: rejected_gtas
    description: The records that have no id, with the reason.
    arguments: [*parsed]

  - name: losing_copies
    description: The copies that say something other than their permit's clean row.
    arguments:
      - {name: copies, type: relation, description: The source's `gta_copies` model.}
      - *clean

  - name: suspect_values
    description: The dates and counts that were left unknown, and the totals far from their strata.
    arguments: [*parsed, *strata, *clean]

  - name: source_quality
    description: What became of a source's records, and what in them was not understood.
    arguments:
      - *raw
      - *parsed
      - *strata
      - *clean
      - *row_source
      - name: losing
        type: optional[relation]
        description: The source's `losing_copies` model. Worked out in place when left out.
      - name: suspect
        type: optional[relation]
        description: The source's `suspect_values` model. Worked out in place when left out.

  - name: changed_ids
    description: The ids that a vintage changes because its sources use a number differently.
    arguments: [*first_seen_in]

  - name: consolidate_gtas
    description: Each permit once, from the first source that has it.
    arguments:
      - name: by_priority
        type: list[relation]
        description: The clean tables that give rows, the preferred one first.
      - *first_seen_in
      - name: backfill
        type: bool
        description: Fill gaps from the sources that lost, and keep a cancellation that any has.
      - *ids

  - name: superseded_gtas
    description: The sources' rows that say something other than the vintage's.
    arguments:
      - *permits
      - *first_seen_in
      - {name: ids, type: relation, description: The vintage's `gta_changed_ids` model.}

  - name: animal_movements
    description: One row per counted permit and stratum.
    arguments: [*permits]

  - name: tier1_suppliers
    description: Head and permits per slaughterhouse, supplier, species and year.
    arguments: [*permits]

  - name: summarise_gtas
    description: Permits, head and head to slaughter per value of a column, and species.
    arguments:
      - *permits
      - {name: by, type: string, description: The column.}

  - name: vintage_quality
    description: A vintage's quality table.
    arguments:
      - {name: vintage, type: string, description: The vintage.}
      - {name: used, type: "list[string]", description: The sources that give it rows.}
      - {name: unused, type: "list[string]", description: The earlier downloads that give none.}
      - *ids

  - name: is_counted
    description: The condition that a permit is neither cancelled nor pending.
    arguments:
      - {name: status, type: string, description: An expression for `info_status`.}

  - name: permit_number
    description: An id without the suffix that tells apart the permits of one number.
    arguments:
      - {name: id, type: string, description: An expression for the id.}

  - name: tag_for_vintages
    description: >
      Tags a model whose name ends in a source, such as `_2025_02`, for each vintage that reads it.
