sources:
  - name: review
    schema: "{{ target.schema }}"
    description: What `porteira review` lands. It lies beside the other raw data, so no rebuild can lose it.
    tables:
      - name: review_verdicts
        description: Every verdict ever imported. One row per link and import.
        columns:
          - {name: link_id, description: The link that was judged.}
          - {name: verdict, description: "`accepted`, `rejected`, or null when one was undone."}
          - {name: note, description: What the reviewer wrote beside it.}
          - {name: source_file, description: The name of the imported file.}
          - {name: import_number, description: 1 for the first import., data_type: int64}
          - {name: landed_at, description: When it was imported., data_type: timestamp}

      - name: hit_verdicts
        description: Every verdict ever imported on a hit of a screened row. One row per hit and import.
        columns:
          - {name: link_id, description: A hash of the row's party and the entry.}
          - {name: verdict, description: "`accepted`, `rejected`, or null when one was undone."}
          - {name: note, description: What the reviewer wrote beside it.}
          - {name: reviewer, description: Who gave it.}
          - {name: source_file, description: The name of the imported file.}
          - {name: import_number, description: 1 for the first import., data_type: int64}
          - {name: landed_at, description: When it was imported., data_type: timestamp}

      - name: near_names
        description: >
          Near spellings that version 0.1 landed. One row per pair. Nothing adds to it; it is read
          so that the verdicts on those pairs stay in force.
        columns:
          - {name: name_key, description: A name that a list gives with no document.}
          - {name: other_name_key, description: A name in the registry or on another list.}
          - {name: likeness, description: "Their score, from 0.5 to 1.", data_type: float64}

exposures:
  - name: owners_and_screen
    label: porteira owners, porteira screen
    type: application
    description: The tree of a company's partners, and the screening of a user's file.
    owner: {name: Porteira}
    depends_on: [ref('lookup_queries'), ref('screening_queries'), ref('ownership')]
