sources:
  - name: bndes
    description: Loans of the national development bank, direct and through other banks.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Development bank loans (BNDES)
            leaves_out: >-
              BNDES publishes no loan to a person, and none on its card. It masks the CNPJ in
              loans made automatically through other banks.
          publisher: BNDES
          evidence: report
          homepage: https://dadosabertos.bndes.gov.br/dataset/operacoes-financiamento
          licence: Open Database License (ODbL)
          schedule: 0 3 10 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos.bndes.gov.br/dataset/10e21ad1-568e-45e5-a8af-43f2c05ef1a2/resource
              description: The publisher's server, or a mirror of it.
          max_file_mb: 4000
          fetch:
            - kind: url
              urls: "{base_url}/6f56b78c-510f-44b6-8274-78a5b7e931f4/download/operacoes-financiamento-operacoes-nao-automaticas.csv"
            - kind: url
              urls: "{base_url}/612faa0b-b6be-4b2c-9317-da5dc2c0b901/download/operacoes-financiamento-operacoes-indiretas-automaticas.csv"
    tables:
      - name: bndes_negotiated
        description: One row per sub-credit of a contract that BNDES itself analysed.
        config:
          meta:
            porteira:
              files: n.o.?automaticas
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: ["-"]}
              if_missing: keep
              optional_columns: [uf, instituicao_financeira_credenciada, cnpj_da_instituicao_financeira_credenciada, situacao_do_contrato]
              ignores_other_columns: true
        columns:
          - name: cliente
          - name: cnpj
          - name: descricao_do_projeto
          - name: uf
          - name: numero_do_contrato
          - name: data_da_contratacao
          - name: valor_contratado_reais
          - name: instituicao_financeira_credenciada
          - name: cnpj_da_instituicao_financeira_credenciada
          - name: situacao_do_contrato

      - name: bndes_automatic
        description: One row per loan that another bank approved.
        config:
          meta:
            porteira:
              files: indiretas.?automaticas
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: ["-"]}
              if_missing: keep
              optional_columns: [uf, produto, instituicao_financeira_credenciada, cnpj_do_agente_financeiro, situacao_da_operacao]
              ignores_other_columns: true
        columns:
          - name: cliente
          - name: cpf_cnpj
          - name: uf
          - name: data_da_contratacao
          - name: valor_da_operacao_em_reais
          - name: produto
          - name: instituicao_financeira_credenciada
          - name: cnpj_do_agente_financeiro
          - name: situacao_da_operacao

models:
  - name: stg_bndes__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: bndes_records_are_readable}
