anchors:
  - &whole_list
    kind: url
    # The service has no unique order, so pages could skip rows: ask for all at once.
    query: {$format: json, $top: 200000}
    timeout_seconds: 180
  - &odata
    layout: {format: json, records: value}
    if_missing: keep
    cut_short_if: '"@odata.nextLink"'
    rows_asked_for: 200000

sources:
  - name: bcb
    description: Penalties from the Central Bank, and those whom it has disqualified or barred.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Central Bank penalties
            subject: finance
            identifies_by: masked_document
            keeps_ended_entries: true
            max_age_days: 31
          publisher: Banco Central do Brasil
          evidence: report
          homepage: https://dadosabertos.bcb.gov.br
          licence: Open Database License (ODbL)
          schedule: 30 5 * * 1
          parameters:
            base_url:
              type: url
              default: https://olinda.bcb.gov.br/olinda/servico
              description: The Olinda service, or a mirror of it.
          fetch:
            - <<: *whole_list
              urls: "{base_url}/Gepad_QuadroPenalidades/versao/v1/odata/QuadroGeralProcessoAdministrativoSancionador"
              save_as: penalidades.json
            - <<: *whole_list
              urls: "{base_url}/Gepad_QuadrosGeraisInternet/versao/v1/odata/QuadroGeralInabilitados"
              save_as: inabilitados.json
            - <<: *whole_list
              urls: "{base_url}/Gepad_QuadrosGeraisInternet/versao/v1/odata/QuadroGeralProibidos"
              save_as: proibidos.json
    tables:
      - name: bcb_penalties
        description: One row per decision about a defendant, with its appeal. It has no key.
        config:
          meta:
            porteira:
              <<: *odata
              files: penalidades|sancionador
              min_share_kept: 0.95
        columns:
          - name: pas
          - name: nome
          - name: cpf_cnpj
          - name: data_da_citacao
          - name: numero_decisao_1_instancia
          - name: data_da_decisao_1_instancia
          - name: tipo_penalidade_1_instancia
          - name: duracao_da_pena_1_instancia
          - name: valor_da_multa_1_instancia
          - name: apresentou_recurso
          - name: numero_decisao_2_instancia
          - name: data_da_decisao_2_instancia
          - name: tipo_penalidade_2_instancia
          - name: duracao_da_pena_2_instancia
          - name: valor_da_multa_2_instancia
          - name: situacao

      - name: bcb_disqualified
        description: One row per term during which a person may not run a financial institution.
        config:
          meta:
            porteira:
              <<: *odata
              files: inabilitados.*json
              read_from: {cpf_cnpj: CPF}
              optional_columns: [penalidade]
              min_share_kept: 0.8
              together_by: nome
        columns: &term_columns
          - name: pas
          - name: nome
          - name: cpf_cnpj
          - name: penalidade
          - name: prazo_em_anos
          - name: inicio_do_cumprimento
          - name: prazo_final_penalidade

      - name: bcb_barred
        description: One row per term during which someone may not carry on a regulated activity.
        config:
          meta:
            porteira:
              <<: *odata
              files: proibidos
              optional_columns: [penalidade]
              may_be_empty: true
              # So short a list can halve in earnest.
              min_share_kept: 0
              together_by: nome
        columns: *term_columns

models:
  - name: stg_bcb__entries
    description: >
      The Central Bank's decisions and terms in the shape of `entries`. One row per distinct
      published row, and run of releases.
    data_tests:
      - rows_are_readable: {name: bcb_rows_are_readable}
