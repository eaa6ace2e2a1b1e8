sources:
  - name: world_bank
    description: >
      Firms and persons barred from the World Bank's contracts. A fetch needs WORLD_BANK_API_KEY: the
      `apikey` header that the list's page sends.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: World Bank debarments
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: World Bank
          evidence: report
          homepage: https://www.worldbank.org/en/projects-operations/procurement/debarred-firms
          schedule: 50 6 * * *
          parameters:
            base_url:
              type: url
              default: https://apigwext.worldbank.org
              description: The Bank's gateway, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/dvsvc/v1.0/json/APPLICATION/ADOBE_EXPRNCE_MGR/FIRM/SANCTIONED_FIRM"
            api_key: {variable: WORLD_BANK_API_KEY, header: apikey}
            save_as: SANCTIONED_FIRM.json
    tables:
      - name: world_bank
        description: One row per sanctioned firm or person.
        config:
          meta:
            porteira:
              files: sanctioned.firm|world.?bank|debarred.firms
              layout:
                - {format: json, records: response.ZPROCSUPP}
                - {format: csv, encoding: utf-8, delimiter: [",", ";", "\t"]}
              optional_columns:
                [supp_addr, supp_city, country_name, debar_reason, supp_type_code, inelig_flg,
                 supp_elig_stat]
              ignores_other_columns: true
              min_share_kept: 0.85
        columns:
          - name: supp_id
          - name: supp_name
          - name: supp_addr
          - name: supp_city
          - name: country_name
          - name: debar_from_date
          - name: debar_to_date
          - name: debar_reason
          - name: supp_type_code
          - name: inelig_flg
          - name: supp_elig_stat

models:
  - name: stg_world_bank__entries
    description: >
      The World Bank's list in the shape of `entries`. One row per sanction, and run of releases.
    data_tests:
      - rows_are_readable: {name: world_bank_rows_are_readable}
