seeds:
  - name: gta_statuses
    description: >
      The canonical status of each status text, one row per text. Case, accents and punctuation do
      not matter. A cancelled or pending text also matches a longer one that starts with it.
    columns:
      - name: raw_status
        description: A status as a permit writes it.
        data_tests: [unique]
      - name: info_status
        description: What it means.
        data_tests:
          - accepted_values:
              arguments:
                values: [VALID, CANCELLED, PENDING, UNKNOWN]

  - name: gta_purposes
    description: >
      The kind of movement that each purpose stands for, one row per purpose. Case, accents and
      punctuation do not matter. A purpose also matches a longer one that starts with its words, and
      the longest match wins.
    columns:
      - name: purpose
        description: A purpose as a permit writes it. With its accents, it also matches garbled ones.
        data_tests: [unique]
      - name: movement_kind
        description: What it means. `farm` is any movement that is none of the others.
        data_tests:
          - not_null
          - accepted_values:
              arguments:
                values: [slaughter, export, gathering, return, farm]

  - name: gta_animal_classes
    description: >
      The classes that labels of poultry and hogs give in place of an age, one row per spelling. The
      longest that a label contains ends its canonical description.
    columns:
      - name: words
        description: Words as a label has them. Case, accents and punctuation do not matter.
        data_tests: [unique]
      - name: animal_class
        description: The class, as the canonical description writes it.
        data_tests: [not_null]

  - name: gta_animal_words
    description: >
      The words of animal labels, one row per word. A label is made canonical when, apart from its
      age, all its words are here. A word with neither species nor sex is a filler.
    config:
      column_types: {word: string, species: string, sex: string}
    columns:
      - name: word
        description: One word. Case and accents do not matter.
        data_tests: [unique]
      - name: species
        description: The species that it names, as the canonical description writes it.
      - name: sex
        description: The sex that it names.
        data_tests:
          - accepted_values:
              arguments:
                values: [MALE, FEMALE]
