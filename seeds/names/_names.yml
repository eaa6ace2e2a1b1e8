seeds:
  - name: name_words
    description: >
      The words that say less about a name than others do, and the usual abbreviations. One row per
      word. It was compiled by a language model from general knowledge, not counted in a census.
    config:
      schema: linking
      column_types: {word: string, kind: string, reads_as: string}
    columns:
      - name: word
        description: In upper case, with no accents or punctuation.
        data_tests: [unique]
      - name: kind
        description: >
          `particle`, `title` and `legal_form` may be left out of a name at no cost, and a `suffix`
          or a word of `trade` at a small one. `common` and `very_common` are given names, surnames
          and place words of Brazil. A `word` has nothing special but its `reads_as`.
      - name: reads_as
        description: The word that it stands for, if it is an abbreviation or another spelling.

  - name: transliterations
    description: >
      How each character past ASCII is spelt in Latin letters. One row per 128 code points. Made by
      `python -m checks.transliterations` from anyascii (ISC licence, copyright Hunter WB).
    config:
      schema: linking
      column_types: {first_code: int64, spellings: string}
    columns:
      - name: first_code
        description: The code point of the row's first character.
        data_tests: [unique]
      - name: spellings
        description: The spellings in order, between `|`. An underscore ends a word.
