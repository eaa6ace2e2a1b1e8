macros:
  - name: source_records
    description: >
      A source's rows in the shape of `public_records.records`. Each argument but `source`, `rows`
      and `documents` is SQL for a text as published. Documents, dates and amounts are read here.
    arguments:
      - {name: source, type: string, description: The source's name.}
      - {name: rows, type: string, description: "A CTE or a raw table, with `source_file`, `load_version` and `record_key`."}
      - {name: kind, type: string, description: "What the record is, such as `'debt'`."}
      - {name: document, type: string, description: "The party's CPF or CNPJ, whole or masked."}
      - {name: name, type: string, description: The party's name.}
      - {name: date, type: string, description: "Day first, or year first."}
      - {name: amount, type: string, description: "In reais, with either decimal mark."}
      - {name: not_counted, type: string, description: "Why the amount must not be added up; null when it may."}
      - {name: other_document, type: string, description: The other party's CPF or CNPJ.}
      - {name: other_name, type: string, description: The other party's name.}
      - {name: description, type: string, description: What it was for.}
      - {name: status, type: string, description: Its status.}
      - {name: reference, type: string, description: The publisher's number for it.}
      - {name: state, type: string, description: The state's two letters.}
      - {name: period, type: string, description: "The raw table's `period`, if it has one."}
      - {name: documents, type: string, description: "For a large source, a quicker query for every document, as `spelling`."}
