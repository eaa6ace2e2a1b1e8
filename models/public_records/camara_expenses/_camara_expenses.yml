sources:
  - name: camara_expenses
    description: What deputies spent of their allowance, and with whom.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Deputies' expenses (CEAP)
          publisher: Câmara dos Deputados
          evidence: file
          homepage: https://dadosabertos.camara.leg.br
          licence: Open data, with attribution
          schedule: 0 5 16 * *
          parameters:
            base_url:
              type: url
              default: https://www.camara.leg.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/cotas/Ano-{year}.csv.zip"
            for_each: {every: year, first_year: 2008}
    tables:
      - name: camara_expenses
        description: One row per receipt, instalment or ticket. Passengers are not landed.
        config:
          meta:
            porteira:
              files: '^Ano.*\.(csv|xlsx)$'
              period: year
              layout: {format: csv, delimiter: ";"}
              optional_columns: [cpf, sg_uf, ide_documento]
              ignores_other_columns: true
        columns:
          - name: tx_nome_parlamentar
          - name: cpf
          - name: sg_uf
          - name: txt_descricao
          - name: txt_fornecedor
          - name: txt_cnpj_cpf
          - name: dat_emissao
          - name: vlr_liquido
          - name: ide_documento

models:
  - name: stg_camara_expenses__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: camara_expenses_records_are_readable}
