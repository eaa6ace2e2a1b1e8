macros:
  - name: in_force_on
    description: >
      The condition that an entry is a sanction that is known to have held on a day. It is false for
      a past event, such as a fine.
    arguments:
      - {name: entry, type: string, description: The alias of `entries` or `entry_history`.}
      - {name: day, type: string, description: SQL for a date.}

  - name: list_entries
    description: >
      A list's staging model: its rows in the shape of `lists.entries`. Further named arguments are
      SQL over `rows`. They are the columns of `lists.entries` as published text, such as `entry_id`,
      `name` and `document`, and `starts` and `ends` for the dates. The macro's own comment has the rarer ones.
    arguments:
      - {name: list, type: string, description: The source's name.}
      - {name: rows, type: string, description: "A CTE over `published_rows`, with the columns that it adds."}
      - name: identity
        type: list[string]
        description: What tells one listing from the others in every release. Leave out what the publisher updates.
      - name: id_names
        type: string
        description: What one identity stands for, which is `listing`, `party` or `several_parties`.
      - {name: other_names, type: "list[string]", description: SQL for each further name of the party.}
      - name: aliases
        type: optional[string]
        description: A CTE with `load_version`, `entry_id`, `name`, `name_kind` and `is_weak`.
