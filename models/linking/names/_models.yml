models:
  - name: name_matches
    description: >
      The list entries with no document that bear a name like a farmer's, a partner's or an owner's.
      One row per name and entry.
    data_tests:
      - unique_key:
          arguments: {columns: [name, entry_key]}
    columns:
      - name: name
        description: The name, as the permits or the registry write it.
      - name: entry_key
        description: The key of the row in `listings`.
      - name: listed_name
        description: The entry's name or alias that fits best.
      - name: score
        description: From 0.7 to 1, how well the two names agree. It is no probability.
      - name: is_weak
        description: Whether the publisher calls `listed_name` an alias of low quality.
      - name: is_equal
        description: Whether the two have the same letters in the same order.

  - name: name_queries
    description: The SQL that `porteira screen` runs to match a file's names. One row.
    columns:
      - name: words_query
        description: Splits the names into words.
      - name: alike_query
        description: Finds the listed words that are spelt like those.
      - name: matches_query
        description: Finds and scores the entries, as in `name_matches`.

  - name: listed_name_words
    description: The words of the names in `listing_names`. One row per name and word.

  - name: party_name_words
    description: >
      The words of the names that `name_matches` looks for. One row per name and word; none when
      every entry has a document.

  - name: party_alike_words
    description: A party's word and a listed word that may be one. One row per pair of sounds.

  - name: shared_masks
    description: >
      Two records with the same six digits of a CPF, one of them listed, whose names differ but have
      something in common. One row per pair of records and names.
