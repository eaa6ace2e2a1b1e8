macros:
  - name: published_rows
    description: >
      A query with each distinct row of a source's table, its texts trimmed and blank ones null.
      `copies` says how often the row was published. A list's table gives the rows of every release.
    arguments:
      - {name: relation, type: relation, description: "The table, as `source(…)`."}
      - {name: untrimmed, type: "list[string]", description: Columns to leave as they were published.}
