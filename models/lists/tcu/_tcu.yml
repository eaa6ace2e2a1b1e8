anchors:
  - &export
    kind: url
    method: POST
    body: {}
    query: {paginaAtual: 1, tamanhoPagina: 100000}
    timeout_seconds: 180
  # The certificates platform's columns, with their names in TCU's static files and its JSON service.
  - &rulings
    layout:
      - {format: csv, encoding: cp1252, delimiter: ["|", ";", ",", "\t"]}
      - {format: json, records: items}
    read_from:
      cpf_cnpj: CPF
      acordao: deliberacao
      data_do_acordao: data_acordao
      link_dos_acordaos: Acórdãos
      transito_em_julgado: data_transito_julgado
      data_final_da_sancao: data_final
    optional_columns: [link_do_processo, acordao, data_do_acordao, link_dos_acordaos]
    if_missing: keep
    cut_short_if: '"hasMore"\s*:\s*true'
    rows_asked_for: 100000

sources:
  - name: tcu
    description: Those whom the Federal Court of Accounts has debarred, disqualified or found in default.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: TCU debarments and rulings
            subject: public_contracts
            identifies_by: document
            longest_gap_days: 92
            max_age_days: 31
          publisher: Tribunal de Contas da União
          evidence: inference
          homepage: https://certidoes.apps.tcu.gov.br
          schedule: 40 5 * * 1
          parameters:
            base_url:
              type: url
              default: https://certidoes.apps.tcu.gov.br/api/publico
              description: The certificates platform, or a mirror of it.
          fetch:
            - <<: *export
              urls: "{base_url}/responsaveis-inidoneos/exportar-para-csv"
              save_as: inidoneos.csv
            - <<: *export
              urls: "{base_url}/responsaveis-inabilitados/exportar-para-csv"
              save_as: inabilitados.csv
            - <<: *export
              urls: "{base_url}/responsaveis-contas-irregulares/exportar-para-csv"
              save_as: contas_irregulares.csv
    tables:
      - name: tcu_debarred
        description: One row per bidder debarred in a case.
        config:
          meta:
            porteira:
              <<: *rulings
              files: inid[oô]neos
              min_share_kept: 0.75
        columns: &ruling_columns
          - name: nome
          - name: cpf_cnpj
          - name: uf
          - name: municipio
          - name: processo
          - name: link_do_processo
          - name: acordao
          - name: data_do_acordao
          - name: link_dos_acordaos
          - name: transito_em_julgado
          - name: data_final_da_sancao

      - name: tcu_disqualified
        description: One row per person disqualified from public office in a case.
        config:
          meta:
            porteira:
              <<: *rulings
              files: inabilitados
              min_share_kept: 0.85
        columns: *ruling_columns

      - name: tcu_irregular_accounts
        description: One row per party whose accounts were judged irregular in a case.
        config:
          meta:
            porteira:
              <<: *rulings
              files: contas.*irregulares
              read_from:
                acordaos: deliberacao
                transito_em_julgado: data_transito_julgado
              optional_columns: [link_do_processo]
              min_share_kept: 0.9
        columns:
          - name: nome
          - name: cpf_cnpj
          - name: uf
          - name: municipio
          - name: processo
          - name: link_do_processo
          - name: acordaos
          - name: transito_em_julgado

models:
  - name: stg_tcu__entries
    description: >
      TCU's three lists in the shape of `entries`. One row per distinct published row, and run of
      releases.
    data_tests:
      - rows_are_readable: {name: tcu_rows_are_readable}
