# Working tables of `find` and `show`. They have no key: a name may stand in several rows.
models:
  - name: registry_names
    description: >
      The registry's names, sorted by `subject_key`. One row per company, per establishment with a
      trade name, and per partnership.
  - name: registry_words
    description: The index of `registry_names`, sorted by `word`. One row per word or number of a name.
  - name: subject_names
    description: >
      The names in the permits, the lists and the registers of plants and funds, sorted by
      `subject_key`. One row per subject, name and place where it is written.
  - name: subject_words
    description: The index of `subject_names`, sorted by `word`. One row per word or number of a name.
  - name: search_vocabulary
    description: The words of both indexes, with their sound and how often they are used. One row per word.
  - name: record_sources
    description: A stored copy of `public_records.coverage`. One row per source.
  - name: search_queries
    description: The SQL that `porteira find` runs, a column for each stage. One row.
  - name: profile_queries
    description: The SQL that `porteira show` runs, a column for each stage. One row.
