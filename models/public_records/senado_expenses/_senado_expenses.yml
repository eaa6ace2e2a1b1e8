sources:
  - name: senado_expenses
    description: What senators spent of their allowance, and with whom.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Senators' expenses (CEAPS)
          publisher: Senado Federal
          evidence: report
          homepage: https://www12.senado.leg.br/dados-abertos
          licence: Open data, with attribution
          schedule: 10 5 16 * *
          parameters:
            base_url:
              type: url
              default: https://adm.senado.gov.br/adm-dadosabertos/api/v1
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/senadores/despesas_ceaps/{year}"
            save_as: "despesas_ceaps_{year}.json"
            for_each: {every: year, first_year: 2008}
    tables:
      - name: senado_expenses
        description: One row per receipt.
        config:
          meta:
            porteira:
              files: 'ceaps|^\d{4}(\.json)?$'
              period: year
              layout:
                - {format: json}
                - {format: csv, encoding: cp1252, delimiter: ";"}
              read_from: {senador: nomeSenador, cnpj_cpf: cpfCnpj, cod_documento: id}
              optional_columns: [detalhamento, cod_documento]
              ignores_other_columns: true
        columns:
          - name: senador
          - name: tipo_despesa
          - name: cnpj_cpf
          - name: fornecedor
          - name: data
          - name: detalhamento
          - name: valor_reembolsado
          - name: cod_documento

models:
  - name: stg_senado_expenses__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: senado_expenses_records_are_readable}
