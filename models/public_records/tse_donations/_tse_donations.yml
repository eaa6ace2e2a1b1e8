sources:
  - name: tse_donations
    description: Who gave to candidates' campaigns.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          records:
            title: Campaign donations (TSE)
            leaves_out: >-
              It has gifts to candidates from 2014, and not those that stayed with a party.
              Companies may not give since 2015.
          publisher: Tribunal Superior Eleitoral
          evidence: inference
          homepage: https://dadosabertos.tse.jus.br
          licence: Open data, with attribution
          schedule: 20 5 14 * *
          parameters:
            base_url:
              type: url
              default: https://cdn.tse.jus.br/estatistica/sead/odsele
              description: The publisher's server, or a mirror of it.
          max_file_mb: 10000
          fetch:
            - kind: url
              urls: "{base_url}/prestacao_contas/prestacao_final_{year}.zip"
              for_each: {every: year, first_year: 2014, last_year: 2014}
            - kind: url
              urls: "{base_url}/prestacao_contas/prestacao_contas_final_{year}.zip"
              for_each: {every: year, first_year: 2016, last_year: 2016}
            - kind: url
              urls: "{base_url}/prestacao_contas/prestacao_de_contas_eleitorais_candidatos_{year}.zip"
              for_each: {every: year, first_year: 2018, years_apart: 2}
    tables:
      - name: tse_donations
        description: One row per receipt of a campaign, or item of a gift in kind.
        config:
          meta:
            porteira:
              files: 'receitas_candidatos(?!_doador).*\.(csv|txt|xlsx)$'
              period: year
              is_split: true
              whole_file: _BRASIL
              layout:
                format: csv
                encoding: cp1252
                delimiter: ";"
                nulls: ["#NULO#", "#NULO", "#NE#", "#NE", "-1", "-3", "-4", NÃO DIVULGÁVEL]
              # The headers of 2014 and 2016, which also name the original donor.
              read_from:
                sg_uf: UF
                sq_candidato: Sequencial Candidato
                nm_candidato: Nome candidato
                nr_cpf_candidato: CPF do candidato
                nr_recibo_doacao: Numero Recibo Eleitoral
                nr_documento_doacao: Numero do documento
                nr_cpf_cnpj_doador: CPF/CNPJ do doador
                nm_doador: Nome do doador
                nm_doador_rfb: Nome do doador (Receita Federal)
                dt_receita: Data da receita
                vr_receita: Valor receita
                ds_origem_receita: Tipo receita
                ds_receita: Descricao da receita
              optional_columns:
                - sq_prestador_contas
                - sq_receita
                - nr_recibo_doacao
                - nr_documento_doacao
                - nm_doador_rfb
                - ds_origem_receita
                - ds_receita
                - cpf_cnpj_do_doador_originario
                - nome_do_doador_originario
              ignores_other_columns: true
        columns:
          - name: sq_prestador_contas
          - name: sq_receita
          - name: sg_uf
          - name: sq_candidato
          - name: nm_candidato
          - name: nr_cpf_candidato
          - name: nr_recibo_doacao
          - name: nr_documento_doacao
          - name: nr_cpf_cnpj_doador
          - name: nm_doador
          - name: nm_doador_rfb
          - name: dt_receita
          - name: vr_receita
          - name: ds_origem_receita
          - name: ds_receita
          - name: cpf_cnpj_do_doador_originario
          - name: nome_do_doador_originario

      - name: tse_original_donors
        description: From 2018, who first gave the money that a party, a candidate or a crowdfunder passed on.
        config:
          meta:
            porteira:
              files: 'receitas_candidatos_doador_originario.*\.(csv|txt|xlsx)$'
              period: year
              is_split: true
              whole_file: _BRASIL
              layout:
                format: csv
                encoding: cp1252
                delimiter: ";"
                nulls: ["#NULO#", "#NULO", "#NE#", "#NE", "-1", "-3", "-4", NÃO DIVULGÁVEL]
              if_missing: keep
              may_be_empty: true
              ignores_other_columns: true
        columns:
          - name: sq_prestador_contas
          - name: sq_receita
          - name: nr_cpf_cnpj_doador_originario
          - name: nm_doador_originario
          - name: dt_receita
          - name: vr_receita

models:
  - name: stg_tse_donations__records
    description: This source's rows of `records`.
    data_tests:
      - records_are_readable: {name: tse_donations_records_are_readable}
