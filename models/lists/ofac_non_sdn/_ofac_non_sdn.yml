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
  - name: ofac_non_sdn
    description: >
      The US Treasury's other sanctions lists. Most restrict certain dealings, and freeze no assets.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: US restrictions (OFAC non-SDN)
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: Office of Foreign Assets Control
          evidence: file
          homepage: https://ofac.treasury.gov
          licence: Public domain (a work of the US government)
          schedule: 35 6 * * *
          parameters:
            base_url:
              type: url
              default: https://sanctionslistservice.ofac.treas.gov
              description: OFAC's list service, or a mirror of it.
          fetch:
            - kind: url
              urls: "{base_url}/api/PublicationPreview/exports/CONS_PRIM.CSV"
            - kind: url
              urls: "{base_url}/api/PublicationPreview/exports/CONS_ALT.CSV"
            - kind: url
              urls: "{base_url}/api/PublicationPreview/exports/CONS_ADD.CSV"
            - kind: url
              urls: "{base_url}/api/PublicationPreview/exports/CONS_COMMENTS.CSV"
    tables:
      - name: ofac_non_sdn_parties
        description: One row per listed person, organisation, vessel or aircraft.
        config:
          meta:
            porteira:
              layout: *ofac_csv
              files: cons.prim
              min_share_kept: 0.85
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

      - name: ofac_non_sdn_aliases
        description: One row per alias.
        config:
          meta:
            porteira:
              <<: *detail
              files: cons.alt
              min_share_kept: 0.85
              together_by: entity_number
              ends_with: "\x1A"
        columns:
          - name: entity_number
          - name: alias_number
          - name: alias_type
          - name: name
          - name: remarks

      - name: ofac_non_sdn_addresses
        description: One row per address.
        config:
          meta:
            porteira:
              <<: *detail
              files: cons.add
              min_share_kept: 0.85
              together_by: entity_number
              ends_with: "\x1A"
        columns:
          - name: entity_number
          - name: address_number
          - name: street
          - name: city
          - name: country
          - name: remarks

      - name: ofac_non_sdn_comments
        description: The rest of each remark that is longer than 1,000 characters.
        config:
          meta:
            porteira:
              <<: *detail
              files: cons.comments
              may_be_empty: true
              min_share_kept: 0
              together_by: entity_number
        columns:
          - name: entity_number
          - name: remarks

models:
  - name: stg_ofac_non_sdn__entries
    description: >
      OFAC's non-SDN lists in the shape of `entries`. One row per listed party, and run of releases.
    data_tests:
      - rows_are_readable:
          name: ofac_non_sdn_rows_are_readable
          arguments: {key: [entry_id]}
