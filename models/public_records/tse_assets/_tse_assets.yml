sources:
  - name: tse_assets
    description: What candidates declared that they own.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Candidates' assets (TSE)
            leaves_out: >-
              An asset names nobody until tse_candidates is loaded for its year. Candidates
              declare their own assets, and each election repeats them.
          publisher: Tribunal Superior Eleitoral
          evidence: report
          homepage: https://dadosabertos.tse.jus.br
          licence: Open data, with attribution
          schedule: 10 5 14 * *
          parameters:
            base_url:
              type: url
              default: https://cdn.tse.jus.br/estatistica/sead/odsele
              description: The publisher's server, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/bem_candidato/bem_candidato_{year}.zip"
            for_each: {every: year, first_year: 2006, years_apart: 2}
    tables:
      - name: tse_assets
        description: One row per candidate and asset.
        config:
          meta:
            porteira:
              files: 'bem_candidato.*\.(csv|txt|xlsx)$'
              period: year
              is_split: true
              whole_file: _BRASIL
              layout:
                format: csv
                encoding: cp1252
                delimiter: ";"
                nulls: ["#NULO#", "#NULO", "#NE#", "#NE", "-1", "-3", "-4", NÃO DIVULGÁVEL]
              read_from: {nr_ordem_bem_candidato: nr_ordem_candidato}
              ignores_other_columns: true
        columns:
          - name: dt_eleicao
          - name: sg_uf
          - name: sg_ue
          - name: sq_candidato
          - name: nr_ordem_bem_candidato
          - name: ds_tipo_bem_candidato
          - name: ds_bem_candidato
          - name: vr_bem_candidato

models:
  - name: stg_tse_assets__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: tse_assets_records_are_readable}
