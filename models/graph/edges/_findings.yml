anchors:
  - &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - &ends
    from:
      - {node: Holding, key: supplier_id}
      - {node: Company, key: cnpj_root, merge: true}
      - {node: Person, key: cpf, merge: true}
    to: {node: Holding, key: plant_id}
    key: [species, year, tier, kind, entry_key, buyer_id]
  - &key_test
    unique_key:
      arguments:
        columns: [supplier_id, cpf, cnpj_root, plant_id, species, year, tier, kind, entry_key, buyer_id]
  - &columns
    - {name: supplier_id, data_type: string, description: The key of the Holding that sent the animals.}
    - {name: cpf, data_type: string, description: "The key of the Person that sent them, if the farm is not known."}
    - {name: cnpj_root, data_type: string, description: "The key of the Company that sent them, if the farm is not known."}
    - {name: plant_id, data_type: string, description: The key of the plant's Holding.}
    - {name: species, data_type: string, description: "The species, as `BOVINO`."}
    - {name: year, data_type: int64, description: The year in which the animals reached the plant.}
    - {name: tier, data_type: int64, description: 1 for a direct supplier.}
    - {name: kind, data_type: string, description: The kind of exposure or lead.}
    - {name: entry_key, data_type: string, description: The key of the Listing.}
    - {name: buyer_id, data_type: string, description: The key of the Holding that the supplier sent them to.}
    - {name: list, data_type: string, description: The source's name.}
    - {name: entry_id, data_type: string, description: The publisher's code for the entry.}
    - {name: head, data_type: *float, description: Head attributed to the plant. It repeats for each entry.}
    - {name: permits, data_type: int64, description: How many permits the supplier sent them on.}
    - {name: first_on, data_type: date, description: The date of the first.}
    - {name: last_on, data_type: date, description: The date of the last.}
    - {name: load_version, data_type: string, description: The vintage of permits.}

models:
  - name: graph_exposes
    description: >
      `supply_chains.exposures`. One row per supplier, plant, species, year, tier, kind, entry and buyer.
    config:
      contract: {enforced: true}
      meta:
        neo4j: {<<: *ends, edge: EXPOSES}
    data_tests: [*key_test]
    columns: *columns

  - name: graph_may_expose
    description: >
      `supply_chains.leads`. One row per supplier, plant, species, year, tier, kind, entry and buyer.
    config:
      contract: {enforced: true}
      meta:
        neo4j: {<<: *ends, edge: MAY_EXPOSE}
    data_tests: [*key_test]
    columns: *columns
