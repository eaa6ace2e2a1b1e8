sources:
  - name: sicor
    description: Rural credit, with its borrowers and their properties.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Rural credit (SICOR)
            leaves_out: >-
              Borrowers and properties are published only for loans with public money or Proagro
              insurance, about a third of the operations. CAR codes are filled regularly only from
              2018.
          publisher: Banco Central do Brasil
          evidence: report
          homepage: https://www.bcb.gov.br/estabilidadefinanceira/creditorural
          licence: Open Database License (ODbL)
          schedule: 0 3 5 * *
          parameters:
            base_url:
              type: url
              default: https://www.bcb.gov.br/htms/sicor
              description: The publisher's server, or a mirror of it.
          max_file_mb: 10000
          builds: sicor_properties
          fetch:
            - kind: url
              urls: "{base_url}/DadosBrutos/SICOR_OPERACAO_BASICA_ESTADO_{year}.gz"
              for_each: {every: year, first_year: 2013}
            - {kind: url, urls: "{base_url}/DadosBrutos/SICOR_MUTUARIOS.gz"}
            - {kind: url, urls: "{base_url}/DadosBrutos/SICOR_PROPRIEDADES.gz"}
            - {kind: url, urls: "{base_url}/Empreendimento.csv"}
            - {kind: url, urls: "{base_url}/Programa.csv"}
    tables:
      - name: sicor_operations
        description: One row per contract and purpose.
        config:
          meta:
            porteira:
              files: operacao_basica_estado
              period: year
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: ["-1"]}
              if_missing: keep
              optional_columns: [cd_estado, cd_empreendimento, cd_programa]
              ignores_other_columns: true
        columns:
          - name: ref_bacen
          - name: nu_ordem
          - name: cnpj_if
          - name: dt_emissao
          - name: cd_estado
          - name: cd_empreendimento
          - name: cd_programa
          - name: vl_parc_credito

      - name: sicor_borrowers
        description: One row per contract and borrower.
        config:
          meta:
            porteira:
              files: mutuarios
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: ["-1"]}
              if_missing: keep
              ignores_other_columns: true
        columns:
          - name: ref_bacen
          - name: cd_cpf_cnpj
          - name: cd_primeiro

      - name: sicor_land
        description: One row per operation, property and owner.
        config:
          meta:
            porteira:
              files: propriedades
              layout: {format: csv, encoding: cp1252, delimiter: ";", nulls: ["-1"]}
              if_missing: keep
              ignores_other_columns: true
        columns:
          - name: ref_bacen
          - name: nu_ordem
          - name: cd_cnpj_cpf
          - name: cd_car

      - name: sicor_purposes
        description: What each code of a purpose finances.
        config:
          meta:
            porteira:
              files: '^empreendimento'
              layout: {format: csv, encoding: cp1252, delimiter: [";", ","]}
              if_missing: keep
              may_be_empty: true
              # A few lines are wrapped whole in quotes.
              max_share_rejected: 0.05
              ignores_other_columns: true
        columns:
          - name: codigo
          - name: finalidade
          - name: produto

      - name: sicor_programmes
        description: The name of each credit programme.
        config:
          meta:
            porteira:
              files: '^programa'
              layout: {format: csv, encoding: cp1252, delimiter: [";", ","]}
              if_missing: keep
              may_be_empty: true
              # A few lines are wrapped whole in quotes.
              max_share_rejected: 0.05
              ignores_other_columns: true
        columns:
          - name: codigo
          - name: descricao

models:
  - name: stg_sicor__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: sicor_records_are_readable}

  - name: sicor_properties
    description: The properties that rural credit was given for. One row per owner and CAR code.
    data_tests:
      - unique_key:
          arguments: {columns: [document, car_code]}
    columns:
      - {name: document, description: "The owner's CPF, or the root of its CNPJ. The borrower may be someone else."}
      - {name: document_kind, description: "`cpf` or `cnpj_root`."}
      - {name: car_code, description: The property's code in the CAR.}
      - {name: geocode, description: "IBGE's code of the municipality, from the CAR code."}
      - {name: operations, description: How many operations name it.}
      - {name: first_credit_on, description: "The earliest of them, among the loaded years."}
      - {name: last_credit_on, description: "The latest of them, among the loaded years."}
      - {name: load_version, description: The landing that it comes from.}
