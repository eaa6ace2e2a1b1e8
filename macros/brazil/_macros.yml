anchors:
  - &text {name: text, type: string, description: SQL for a text.}
  - &stripped {name: text, type: string, description: "SQL for a number at full length, with no punctuation."}

macros:
  - name: geocode_places
    description: >
      A query with each distinct `city` and `state` once, with its IBGE `geocode` and `geocode_method`.
      A place that is unknown or ambiguous has no code.
    arguments:
      - name: places
        type: string
        description: A query with `city` and `state`. It is read four times, so select from a stored table.

  - name: clean_name
    description: A name in upper case, with no accents and single spaces. An empty text stays empty.
    arguments: [*text]

  - name: name_key
    description: A clean name without its punctuation, to compare names by. Null when nothing is left.
    arguments: [*text]

  - name: strip_tax_number
    description: >
      A CPF or CNPJ in upper case, with no punctuation. A mask stays, and so does a number that a
      spreadsheet rounded. It restores no zeros; `tax_numbers` does.
    arguments: [*text]

  - name: tax_numbers
    description: >
      A query with each distinct `spelling` once, with its `tax_number` (lost zeros restored), its
      `kind` (`cpf`, `cnpj`, `masked_cpf`, `masked_cnpj` or `other`) and its `cnpj_root`.
    arguments:
      - {name: spellings, type: string, description: A query with the column `spelling`.}

  - name: is_valid_cpf
    description: The condition that a number is a CPF with the right check digits.
    arguments: [*stripped]

  - name: is_valid_cnpj
    description: The condition that a number is a CNPJ with the right check digits.
    arguments: [*stripped]

  - name: parse_date
    description: >
      A date from `20/07/2026`, `2026-07-20` or `20260720`. The day comes before the month, and a time
      is ignored. Null when it is unreadable or impossible.
    arguments: [*text]

  - name: parse_money
    description: Reais from `10000,00`, `R$ 10.000,00` or `10,000.00`. Null when it is unreadable.
    arguments: [*text]

  - name: car_code
    description: >
      A CAR code as the federal registry writes it. A state's own number is kept as written, and a
      placeholder is null.
    arguments: [*text]
