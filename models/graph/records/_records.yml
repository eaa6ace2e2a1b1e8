anchors:
  - &contract {enforced: true}
  - &total_id {name: total_id, data_type: string, description: "The key of a Record: a row of `public_records.record_totals`."}
  - &cnpj_root {name: cnpj_root, data_type: string, description: The key of a Company.}
  - &cpf {name: cpf, data_type: string, description: The key of a Person.}
  - &load_version {name: load_version, data_type: string, description: The newest landing among its records.}
  - &company {node: Company, key: cnpj_root, merge: true}
  - &person {node: Person, key: cpf, merge: true}
  - &record {node: Record, key: total_id}
  - &link_columns
    - *total_id
    - *cnpj_root
    - *cpf
    - {name: partner_id, data_type: string, description: The key of a Partner.}
    - {name: tier, data_type: string, description: "`exact` or `probable`."}
    - {name: method, data_type: string, description: The rule that made the link.}
    - *load_version
  - &one_per_total
    - unique_key:
        arguments: {columns: [total_id]}

models:
  - name: graph_records
    description: >
      A party's records of one source and kind with one other party, added up. One row per `total_id`
      that has an exact or a probable link.
    config:
      contract: *contract
      meta:
        neo4j: {node: Record, key: total_id}
    data_tests: *one_per_total
    columns:
      - *total_id
      - {name: source, data_type: string, description: The source.}
      - {name: kind, data_type: string, description: "Such as `debt`, `rural_credit` or `donation`."}
      - {name: document, data_type: string, description: "The party's document, whole or masked."}
      - {name: name, data_type: string, description: "The party's name, as published."}
      - {name: other_name, data_type: string, description: "The lender, creditor, agency or politician."}
      - {name: records, data_type: int64, description: How many records it stands for.}
      - {name: amount, data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}", description: "Their sum, in reais."}
      - {name: records_not_counted, data_type: int64, description: How many have an amount that is not in that sum.}
      - {name: first_date, data_type: date, description: The earliest one's date.}
      - {name: last_date, data_type: date, description: The latest one's date.}
      - *load_version

  - name: graph_named_in
    description: Whom records name by a whole document. One row per `total_id`.
    config:
      contract: *contract
      meta:
        neo4j: {edge: NAMED_IN, from: [*company, *person], to: *record}
    data_tests: *one_per_total
    columns: *link_columns

  - name: graph_probably_named_in
    description: Whom records fit by a mask and a name. One row per `total_id` and party.
    config:
      contract: *contract
      meta:
        neo4j:
          edge: PROBABLY_NAMED_IN
          from: [*company, *person, {node: Partner, key: partner_id}]
          to: *record
    data_tests:
      - unique_key:
          arguments: {columns: [total_id, cnpj_root, cpf, partner_id]}
    columns: *link_columns

  - name: graph_other_party
    description: The lender or politician at the other end, if its document is whole. One row per `total_id`.
    config:
      contract: *contract
      meta:
        neo4j: {edge: OTHER_PARTY, from: *record, to: [*company, *person]}
    data_tests: *one_per_total
    columns: [*total_id, *cnpj_root, *cpf, *load_version]
