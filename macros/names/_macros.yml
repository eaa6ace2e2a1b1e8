macros:
  - name: compare_names
    description: >
      A query with `name`, `other_name` and `score` (0.7 to 1) for the given pairs whose names agree.
      It is for pairs that something else ties together, so common words are not held against them.
    arguments:
      - name: pairs
        type: string
        description: A query with `name` and `other_name`. It is read several times, so select from a table.
