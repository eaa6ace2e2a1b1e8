models:
  - name: listed_sole_traders
    description: The entries whose name ends in a valid CPF, as a sole trader's often does. One row each.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key]}
    columns:
      - {name: entry_key, data_type: string, description: The key of the row in `listings`.}
      - {name: list, data_type: string, description: The list.}
      - {name: cpf, data_type: string, description: The CPF in the name.}
      - {name: name, data_type: string, description: The name without it.}
