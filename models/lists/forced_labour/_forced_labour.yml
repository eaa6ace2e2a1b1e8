sources:
  - name: forced_labour
    description: The "lista suja" of employers who kept workers in conditions like slavery.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Forced labour (lista suja)
            subject: labour
            identifies_by: document
            longest_gap_days: 214
            max_age_days: 92
          publisher: Ministério do Trabalho e Emprego
          evidence: file
          homepage: https://www.gov.br/trabalho-e-emprego/pt-br/assuntos/inspecao-do-trabalho
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 10 6 * * *
          parameters:
            base_url:
              type: url
              default: https://www.gov.br
              description: The government's site, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/trabalho-e-emprego/pt-br/assuntos/inspecao-do-trabalho/areas-de-atuacao/cadastro_de_empregadores.csv"
    tables:
      - name: forced_labour
        description: One row per employer and inspection. `id` is only a position.
        config:
          meta:
            porteira:
              files: empregadores|lista.?suja
              layout:
                format: csv
                encoding: cp1252
                delimiter: [";", ",", "\t"]
                # A row has a position or a tax number, in whatever order its columns are. A footnote has neither.
                rows_match: '^\W?\d+\W?[;,\t]|\d{3}\.?\d{3}[./]?\d{3,4}-?\d{2}\W?[;,\t]'
              min_share_kept: 0.7
        columns:
          - name: id
          - name: ano_da_acao_fiscal
          - name: uf
          - name: empregador
          - name: cnpj_cpf
          - name: estabelecimento
          - name: trabalhadores_envolvidos
          - name: cnae
          - name: decisao_administrativa_de_procedencia
          - name: inclusao_no_cadastro_de_empregadores

models:
  - name: stg_forced_labour__entries
    description: >
      The lista suja in the shape of `entries`. One row per distinct published row and period, and
      run of releases.
    data_tests:
      - rows_are_readable: {name: forced_labour_rows_are_readable}
