sources:
  - name: list_snapshot
    schema: "{{ target.schema }}"
    tables:
      - name: snapshot_entries
        description: >
          The dbt snapshot in which Porteira's first version kept the lists' history, as it was at
          the upgrade. One row per version of an entry, and warehouse that it was moved from.
        columns:
          - name: entry_key
          - name: list
          - name: entry_id
          - name: name
          - name: party_kind
          - name: document
          - name: document_kind
          - name: cnpj_root
          - name: category
          - name: status
          - {name: is_adverse, data_type: bool}
          - {name: starts_on, data_type: date}
          - {name: ends_on, data_type: date}
          - {name: in_force_until, data_type: date}
          - {name: has_unknown_dates, data_type: bool}
          - name: authority
          - name: case_number
          - name: description
          - name: fine
          - name: property_name
          - name: address
          - name: city
          - name: state
          - name: geocode
          - name: country
          - {name: latitude, data_type: float64}
          - {name: longitude, data_type: float64}
          - {name: area_hectares, data_type: float64}
          - {name: release_date, data_type: date}
          - {name: last_seen_on, data_type: date}
          - {name: superseded_on, data_type: date}
          - name: moved_from
