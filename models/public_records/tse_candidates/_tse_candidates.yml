sources:
  - name: tse_candidates
    description: Who stood for election.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Candidates (TSE)
            leaves_out: >-
              TSE withholds every CPF of 2024, and a few of other years. Those candidates have one
              only if a loaded year gives it for their voter number.
          publisher: Tribunal Superior Eleitoral
          evidence: file
          homepage: https://dadosabertos.tse.jus.br
          licence: Open data, with attribution
          schedule: 0 5 14 * *
          parameters:
            base_url:
              type: url
              default: https://cdn.tse.jus.br/estatistica/sead/odsele
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/consulta_cand/consulta_cand_{year}.zip"
            for_each: {every: year, first_year: 2006, years_apart: 2}
    tables:
      - name: tse_candidates
        description: One row per candidate and round.
        config:
          meta:
            porteira:
              files: 'consulta_cand(?!_complementar).*\.(csv|txt|xlsx)$'
              period: year
              is_split: true
              whole_file: _BRASIL
              layout:
                format: csv
                encoding: cp1252
                delimiter: ";"
                nulls: ["#NULO#", "#NULO", "#NE#", "#NE", "-1", "-3", "-4", NÃO DIVULGÁVEL]
              hashed_columns: [nr_titulo_eleitoral_candidato]
              optional_columns: [nr_titulo_eleitoral_candidato, nm_ue, ds_ocupacao, ds_sit_tot_turno]
              ignores_other_columns: true
        columns:
          - name: nr_turno
          - name: dt_eleicao
          - name: sg_uf
          - name: sg_ue
          - name: nm_ue
          - name: ds_cargo
          - name: sq_candidato
          - name: nm_candidato
          - name: nr_cpf_candidato
          - name: sg_partido
          - name: nr_titulo_eleitoral_candidato
          - name: ds_ocupacao
          - name: ds_sit_tot_turno

models:
  - name: stg_tse_candidates__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: tse_candidates_records_are_readable}
