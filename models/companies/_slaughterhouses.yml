models:
  - name: stg_sif__plants
    # Stored, because the geocoder reads it several times.
    config: {materialized: reusable_table, schema: staging}
    description: The SIF register, typed. One row per distinct published row.
    columns:
      - name: sif_number
        data_tests: [not_null]
    data_tests:
      - rows_are_readable: {name: sif_rows_are_readable}

  - name: slaughterhouses
    description: >
      Plants under federal inspection. One row per `sif_number`. The register also has dairies,
      stores and the like, which `slaughters` tells apart. It lacks plants that a state or a
      municipality inspects.
    config:
      contract: {enforced: true}
    columns:
      - name: sif_number
        description: The plant's SIF number, without leading zeros.
        data_type: string
        data_tests: [unique]
      - name: cnpj
        description: The operator's CNPJ, or a person's CPF, with no punctuation.
        data_type: string
      - {name: cnpj_root, data_type: string, description: The first 8 characters of a valid CNPJ.}
      - {name: name, data_type: string, description: The operator's legal name.}
      - {name: trade_name, data_type: string, description: The name it trades under.}
      - {name: status, data_type: string, description: As published. `A` is active.}
      - {name: registered_on, data_type: date, description: When the plant was registered.}
      - {name: address, data_type: string, description: Its street address.}
      - {name: city, data_type: string, description: Its municipality's name as published.}
      - {name: state, data_type: string, description: Its state's two letters.}
      - {name: geocode, data_type: string, description: IBGE's code. Null when the name is unclear.}
      - name: categories
        description: Each area and category that it is registered for.
        data_type: "{{ 'array<string>' if target.type == 'bigquery' else 'string[]' }}"
      - name: slaughters
        description: Whether one of those is an abattoir's, for any species.
        data_type: bool
      - name: published_rows
        description: How many rows of the ministry's file this row stands for.
        data_type: int64
      - {name: load_version, data_type: string, description: The release that the row comes from.}
