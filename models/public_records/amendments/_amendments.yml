sources:
  - name: amendments
    description: Who received the money of parliamentary amendments.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Parliamentary amendments
            leaves_out: >-
              It names the first recipient, often a municipality, and not whom that one then paid.
              CPFs are masked.
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: report
          homepage: https://portaldatransparencia.gov.br/download-de-dados/emendas-parlamentares
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 20 4 12 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos-download.cgu.gov.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/PortalDaTransparencia/saida/emendas-parlamentares/EmendasParlamentares.zip"
    tables:
      - name: amendments
        description: One row per amendment, month and recipient.
        config:
          meta:
            porteira:
              files: 'PorFavorecido.*\.(csv|xlsx)$'
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: [Sem informação, Sem Informação, S/I]}
              optional_columns: [tipo_de_emenda, uf_favorecido]
              ignores_other_columns: true
        columns:
          - name: codigo_da_emenda
          - name: nome_do_autor_da_emenda
          - name: tipo_de_emenda
          - name: ano_mes
          - name: codigo_do_favorecido
          - name: favorecido
          - name: uf_favorecido
          - name: valor_recebido

models:
  - name: stg_amendments__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: amendments_records_are_readable}
