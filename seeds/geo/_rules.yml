seeds:
  - name: geo_rules
    description: >
      The protocols' thresholds and dates. One row per protocol, criterion and parameter, and for
      the tolerance per size of property. Compiled by a language model; see `evidence`.
    config:
      schema: geo
      alias: rules
      tags: geo
      column_types:
        protocol: string
        criterion: string
        parameter: string
        from_hectares: int64
        value: string
        evidence: string
        note: string
    data_tests:
      - unique_key:
          arguments: {columns: [protocol, criterion, parameter, from_hectares]}
    columns:
      - {name: protocol, description: "`all` for a value that every protocol shares, unless it has its own."}
      - {name: criterion, description: "`all` for a value of the whole protocol."}
      - {name: parameter, description: "`reads` makes the criterion part of the protocol, and names its layers."}
      - {name: from_hectares, description: The least size of property that a tolerance is for.}
      - {name: value, description: "A number, a date, or texts between `|`."}
      - name: evidence
        description: >
          `report` was read in the text, an excerpt or an account of it. `recalled` and `inferred`
          are unconfirmed.
      - {name: note, description: What else is known of it.}
