sources:
  - name: pgfn
    description: Debts to the federal government and to the FGTS, as of a quarter.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Federal debts (PGFN)
            leaves_out: >-
              It has only debts that were entered for collection and still stood in that quarter.
              CPFs are masked, so a person is found only by name and six digits.
          publisher: Procuradoria-Geral da Fazenda Nacional
          evidence: report
          homepage: https://dadosabertos.pgfn.gov.br
          licence: Public under the access to information law
          schedule: 0 3 20 * *
          parameters:
            base_url:
              type: url
              default: https://dadosabertos.pgfn.gov.br
              description: The publisher's server, or a mirror of it.
          max_file_mb: 10000
          release_date:
            in_name: '_(?P<year>20\d{2})(?P<month>0[1-9]|1[0-2])\.'
          fetch:
            kind: webdav
            urls: "{base_url}/"
            folders: '^(?P<year>\d{4})_trimestre_0(?P<quarter>[1-4])$'
            files: '^Dados_abertos_.*\.zip$'
    tables:
      - name: pgfn_general
        description: One row per debt and debtor, but for social security and the FGTS.
        config:
          meta:
            porteira:
              files: '_SIDA_|Nao_Previdenciario'
              is_split: true
              layout: &pgfn_layout
                # As published, and as a spreadsheet saves it.
                - {format: csv, encoding: cp1252, delimiter: ";", quote: null, nulls: [01/01/1000]}
                - {format: csv, encoding: cp1252, delimiter: ";", nulls: [01/01/1000]}
              if_missing: keep
              max_share_rejected: 0.001
              read_from: {receita_principal: tipo_credito}
              optional_columns: [uf_devedor]
              ignores_other_columns: true
        columns:
          - name: cpf_cnpj
          - name: tipo_devedor
          - name: nome_devedor
          - name: uf_devedor
          - name: numero_inscricao
          - name: tipo_situacao_inscricao
          - name: receita_principal
          - name: data_inscricao
          - name: valor_consolidado

      - name: pgfn_social_security
        description: One row per debt to social security and debtor.
        config:
          meta:
            porteira:
              files: '_PREV_|abertos_Previdenciario'
              is_split: true
              layout: *pgfn_layout
              if_missing: keep
              max_share_rejected: 0.001
              read_from: {receita_principal: tipo_credito}
              optional_columns: [uf_devedor]
              ignores_other_columns: true
        columns:
          - name: cpf_cnpj
          - name: tipo_devedor
          - name: nome_devedor
          - name: uf_devedor
          - name: numero_inscricao
          - name: tipo_situacao_inscricao
          - name: receita_principal
          - name: data_inscricao
          - name: valor_consolidado

      - name: pgfn_fgts
        description: One row per debt to the FGTS and debtor.
        config:
          meta:
            porteira:
              files: '_FGTS'
              is_split: true
              layout: *pgfn_layout
              if_missing: keep
              max_share_rejected: 0.001
              read_from: {receita_principal: tipo_credito}
              optional_columns: [uf_devedor]
              ignores_other_columns: true
        columns:
          - name: cpf_cnpj
          - name: tipo_devedor
          - name: nome_devedor
          - name: uf_devedor
          - name: numero_inscricao
          - name: tipo_situacao_inscricao
          - name: receita_principal
          - name: data_inscricao
          - name: valor_consolidado

models:
  - name: stg_pgfn__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: pgfn_records_are_readable}
