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

  - name: screening_verdicts
    description: The verdict that counts on each hit of a user's row. One row per hit.
    data_tests:
      - unique_key:
          arguments: {columns: [hit_key]}
    columns:
      - {name: hit_key, data_type: string, description: A hash of the row's party and the entry.}
      - {name: verdict, data_type: string, description: "`accepted`, `rejected`, or null when undone."}
      - {name: note, data_type: string, description: What the reviewer wrote beside it.}
      - {name: reviewer, data_type: string, description: Who gave it.}
      - {name: judged_on, data_type: date, description: "The day of its import, in UTC."}
