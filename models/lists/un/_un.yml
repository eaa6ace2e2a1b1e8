sources:
  - name: un
    description: The UN Security Council's consolidated sanctions list.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: UN Security Council sanctions
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: United Nations Security Council
          evidence: file
          homepage: https://main.un.org/securitycouncil/en/content/un-sc-consolidated-list
          schedule: 20 6 * * *
          parameters:
            base_url:
              type: url
              default: https://scsanctions.un.org
              description: The Council's file server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/resources/xml/en/consolidated.xml"
          release_date:
            in_text: 'dateGenerated\s*=\s*["'']\s*(?P<year>\d{4})-(?P<month>\d{2})-(?P<day>\d{2})'
    tables:
      - name: un_parties
        description: One row per listed person or entity.
        config:
          meta:
            porteira:
              files: \.xml$
              layout:
                format: xml
                records: [INDIVIDUALS/INDIVIDUAL, ENTITIES/ENTITY]
              read_from:
                element: name()
                nationality: NATIONALITY/VALUE
                country: [INDIVIDUAL_ADDRESS/COUNTRY, ENTITY_ADDRESS/COUNTRY]
                birth_date: INDIVIDUAL_DATE_OF_BIRTH/DATE
                birth_year: INDIVIDUAL_DATE_OF_BIRTH/YEAR
                birth_from_year: INDIVIDUAL_DATE_OF_BIRTH/FROM_YEAR
                birth_to_year: INDIVIDUAL_DATE_OF_BIRTH/TO_YEAR
                passport:
                  - INDIVIDUAL_DOCUMENT[TYPE_OF_DOCUMENT='Passport']/NUMBER
                  - INDIVIDUAL_DOCUMENT[TYPE_OF_DOCUMENT='Número de pasaporte']/NUMBER
                  - INDIVIDUAL_DOCUMENT[TYPE_OF_DOCUMENT='Numéro de passeport ']/NUMBER
              optional_columns:
                - second_name
                - third_name
                - fourth_name
                - name_original_script
                - comments1
                - nationality
                - country
                - birth_date
                - birth_year
                - birth_from_year
                - birth_to_year
                - passport
              min_share_kept: 0.95
              together_by: reference_number
        columns:
          - name: element
          - name: dataid
          - name: reference_number
          - name: first_name
          - name: second_name
          - name: third_name
          - name: fourth_name
          - name: name_original_script
          - name: un_list_type
          - name: listed_on
          - name: comments1
          - name: nationality
          - name: country
          - name: birth_date
          - name: birth_year
          - name: birth_from_year
          - name: birth_to_year
          - name: passport

      - name: un_aliases
        description: One row per alias element, the empty ones included.
        config:
          meta:
            porteira:
              files: \.xml$
              layout:
                format: xml
                records: [INDIVIDUALS/INDIVIDUAL/INDIVIDUAL_ALIAS, ENTITIES/ENTITY/ENTITY_ALIAS]
              read_from: {reference_number: ../REFERENCE_NUMBER}
              may_be_empty: true
              together_by: reference_number
        columns:
          - name: reference_number
          - name: quality
          - name: alias_name

models:
  - name: stg_un__entries
    description: >
      The UN's list in the shape of `entries`. One row per listed party, and run of releases.
    data_tests:
      - rows_are_readable:
          name: un_rows_are_readable
          arguments: {key: [entry_id], code_pattern: '[0-9]'}
