sources:
  - name: uk
    description: The UK Sanctions List.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: UK sanctions
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: Foreign, Commonwealth & Development Office
          evidence: report
          homepage: https://www.gov.uk/government/publications/the-uk-sanctions-list
          licence: Open Government Licence 3.0
          schedule: 45 6 * * *
          parameters:
            base_url:
              type: url
              default: https://sanctionslist.fcdo.gov.uk
              description: The Foreign Office's site, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/docs/UK-Sanctions-List.csv"
          release_date:
            in_text: 'Report Date:\s*(?P<day>\d{1,2})[-/ ](?P<month>\w+)[-/ ](?P<year>\d{4})'
    tables:
      - name: uk_sanctions
        description: One row per name, address and other detail of a listed party.
        config:
          meta:
            porteira:
              files: (^|[^a-z])uk[^a-z]
              layout: {format: csv, encoding: utf-8, delimiter: [",", ";", "\t"]}
              read_from:
                dob: D.O.B
                nationalities: Nationality(/ies)
                national_id: National Identifier number
                national_id_note: National Identifier additional information
                business_number: Business registration number (s)
                reasons: UK Statement of Reasons
              optional_columns:
                [alias_strength, name_non_latin_script, sanctions_imposed, reasons, address_country,
                 dob, nationalities, national_id, national_id_note, passport_number, business_number]
              ignores_other_columns: true
              # One party can have thousands of rows.
              min_share_kept: 0.85
              together_by: unique_id
        columns:
          - name: unique_id
          - name: name_1
          - name: name_2
          - name: name_3
          - name: name_4
          - name: name_5
          - name: name_6
          - name: name_type
          - name: alias_strength
          - name: name_non_latin_script
          - name: regime_name
          - name: designation_type
          - name: sanctions_imposed
          - name: reasons
          - name: address_country
          - name: date_designated
          - name: dob
          - name: nationalities
          - name: national_id
          - name: national_id_note
          - name: passport_number
          - name: business_number

models:
  - name: stg_uk__entries
    description: >
      The UK's list in the shape of `entries`. One row per listed party, and run of releases.
    data_tests:
      - rows_are_readable:
          name: uk_rows_are_readable
          arguments: {key: [entry_id], code_pattern: "^[0-9A-Za-z]+$"}
