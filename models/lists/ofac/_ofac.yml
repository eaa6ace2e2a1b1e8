anchors:
  - &ofac_csv
    format: csv
    encoding: cp1252
    delimiter: [",", ";", "\t"]
    header: false
    nulls: ["-0- ", "-0-"]
  - &detail
    layout: *ofac_csv
    if_missing: empty

sources:
  - name: ofac
    description: The US Treasury's list of Specially Designated Nationals.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: US sanctions (OFAC SDN)
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: Office of Foreign Assets Control
          evidence: file
          homepage: https://ofac.treasury.gov
          licence: Public domain (a work of the US government)
          schedule: 30 6 * * *
          parameters:
            base_url:
              type: url
              default: https://sanctionslistservice.ofac.treas.gov
              description: OFAC's list service, or a mirror of it.
          fetch:
            - kind: url
              urls: "{base_url}/api/publicationpreview/exports/sdn.csv"
            - kind: url
              urls: "{base_url}/api/publicationpreview/exports/alt.csv"
            - kind: url
              urls: "{base_url}/api/publicationpreview/exports/add.csv"
            - kind: url
              urls: "{base_url}/api/publicationpreview/exports/sdn_comments.csv"
    tables:
      - name: ofac_parties
        description: One row per listed person, organisation, vessel or aircraft.
        config:
          meta:
            porteira:
              layout: *ofac_csv
              files: (^|[^a-z])(?<!non.)sdn(?!_comments)
              min_share_kept: 0.95
              together_by: entity_number
              ends_with: "\x1A"
        columns:
          - name: entity_number
          - name: name
          - name: party_type
          - name: programmes
          - name: title
          - name: call_sign
          - name: vessel_type
          - name: tonnage
          - name: gross_tonnage
          - name: flag
          - name: vessel_owner
          - name: remarks

      - name: ofac_aliases
        description: One row per alias.
        config:
          meta:
            porteira:
              <<: *detail
              files: (^|[^a-z])(?<!cons.)alt[^a-z]
              min_share_kept: 0.9
              together_by: entity_number
              ends_with: "\x1A"
        columns:
          - name: entity_number
          - name: alias_number
          - name: alias_type
          - name: name
          - name: remarks

      - name: ofac_addresses
        description: One row per address.
        config:
          meta:
            porteira:
              <<: *detail
              files: (^|[^a-z])(?<!cons.)add[^a-z]
              min_share_kept: 0.9
              together_by: entity_number
              ends_with: "\x1A"
        columns:
          - name: entity_number
          - name: address_number
          - name: street
          - name: city
          - name: country
          - name: remarks

      - name: ofac_comments
        description: The rest of each remark that is longer than 1,000 characters.
        config:
          meta:
            porteira:
              <<: *detail
              files: sdn_comments
              may_be_empty: true
              min_share_kept: 0
              together_by: entity_number
        columns:
          - name: entity_number
          - name: remarks

models:
  - name: stg_ofac__entries
    description: >
      OFAC's list in the shape of `entries`. One row per listed party, and run of releases.
    data_tests:
      - rows_are_readable:
          name: ofac_rows_are_readable
          arguments: {key: [entry_id]}
