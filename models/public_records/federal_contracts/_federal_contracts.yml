sources:
  - name: federal_contracts
    description: Contracts of the federal executive.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Federal contracts
            leaves_out: >-
              States, municipalities, the courts, Congress and most state companies are not in it.
              CPFs are masked.
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: inference
          homepage: https://portaldatransparencia.gov.br/download-de-dados/compras
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 10 4 12 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos-download.cgu.gov.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/PortalDaTransparencia/saida/compras/{year}{month}_Compras.zip"
            for_each: {every: month, first_year: 2013}
    tables:
      - name: federal_contracts
        description: One row per contract.
        config:
          meta:
            porteira:
              files: '(?<![a-z])Compras[^a-z]*\.(csv|xlsx)$'
              period: month
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: [Sem informação, Sem Informação, S/I]}
              optional_columns: [situacao_contrato, valor_final_compra]
              ignores_other_columns: true
        columns:
          - name: numero_do_contrato
          - name: objeto
          - name: situacao_contrato
          - name: nome_orgao
          - name: codigo_ug
          - name: data_assinatura_contrato
          - name: codigo_contratado
          - name: nome_contratado
          - name: valor_inicial_compra
          - name: valor_final_compra

models:
  - name: stg_federal_contracts__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: federal_contracts_records_are_readable}
