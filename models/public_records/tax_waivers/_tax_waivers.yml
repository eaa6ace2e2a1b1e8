sources:
  - name: tax_waivers
    description: Federal taxes that companies were spared.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Federal tax waivers
            leaves_out: >-
              It names only companies, and only for some benefits. The latest year is partial.
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: report
          homepage: https://portaldatransparencia.gov.br/download-de-dados/renuncias
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 0 4 12 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos-download.cgu.gov.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/PortalDaTransparencia/saida/renuncias/{year}_RenunciasFiscais.zip"
            for_each: {every: year, first_year: 2015}
    tables:
      - name: tax_waivers
        description: One row per company, benefit and tax. Equal rows are different waivers.
        config:
          meta:
            porteira:
              # The file by beneficiary totals the same money. Accents in the zip's names may be garbled.
              files: 'Ren.{1,3}nciasFiscais[^a-z]*\.(csv|xlsx)$'
              period: year
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: [Sem informação, Sem Informação, S/I]}
              read_from: {valor: Valor Renúncia Fiscal (R$)}
              optional_columns: [uf, tributo]
              ignores_other_columns: true
        columns:
          - name: ano_calendario
          - name: cnpj
          - name: razao_social
          - name: uf
          - name: beneficio_fiscal
          - name: tributo
          - name: valor

models:
  - name: stg_tax_waivers__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: tax_waivers_records_are_readable}
