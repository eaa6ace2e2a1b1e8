sources:
  - name: payment_cards
    description: Purchases with the federal government's payment card.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Federal payment card (CPGF)
            leaves_out: >-
              Nearly half of the payments name no payee: they are secret, cash withdrawals, or
              unknown.
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: file
          homepage: https://portaldatransparencia.gov.br/download-de-dados/cpgf
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 30 4 12 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos-download.cgu.gov.br
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/PortalDaTransparencia/saida/cpgf/{year}{month}_CPGF.zip"
            for_each: {every: month, first_year: 2013}
    tables:
      - name: payment_cards
        description: One row per transaction. Equal rows are different purchases. The holder is not landed.
        config:
          meta:
            porteira:
              files: 'CPGF.*\.(csv|xlsx)$'
              period: month
              layout: {format: csv, encoding: cp1252, delimiter: ";"}
              ignores_other_columns: true
        columns:
          - name: nome_orgao
          - name: cnpj_ou_cpf_favorecido
          - name: nome_favorecido
          - name: transacao
          - name: data_transacao
          - name: valor_transacao

models:
  - name: stg_payment_cards__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: payment_cards_records_are_readable}
