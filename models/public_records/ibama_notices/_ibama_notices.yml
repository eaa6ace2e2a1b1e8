sources:
  - name: ibama_notices
    description: Notices of environmental infractions, with their fines.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Infraction notices (IBAMA)
            leaves_out: >-
              States, municipalities and ICMBio issue their own notices. An amount is what was
              fined, not what is owed.
          publisher: IBAMA
          evidence: report
          homepage: https://dadosabertos.ibama.gov.br/dataset/fiscalizacao-auto-de-infracao
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 0 6 * * 2
          parameters:
            base_url:
              type: url
              default: https://dadosabertos.ibama.gov.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/dados/SIFISC/auto_infracao/auto_infracao/auto_infracao_csv.zip"
    tables:
      - name: ibama_notices
        description: One row per notice and state of its form.
        config:
          meta:
            porteira:
              files: 'auto_infracao.*\.(csv|xlsx)$'
              period: year
              layout: {format: csv, delimiter: ";"}
              max_share_rejected: 0.001
              optional_columns: [ser_auto_infracao, des_status_formulario, tipo_auto, uf, dt_ult_alteracao]
              ignores_other_columns: true
        columns:
          - name: seq_auto_infracao
          - name: num_auto_infracao
          - name: ser_auto_infracao
          - name: des_status_formulario
          - name: sit_cancelado
          - name: tipo_auto
          - name: val_auto_infracao
          - name: des_auto_infracao
          - name: dat_hora_auto_infracao
          - name: uf
          - name: nome_infrator
          - name: cpf_cnpj_infrator
          - name: dt_ult_alteracao

models:
  - name: stg_ibama_notices__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: ibama_notices_records_are_readable}
