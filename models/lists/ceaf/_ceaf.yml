sources:
  - name: ceaf
    description: Civil servants expelled from the federal administration.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Expelled civil servants (CEAF)
            subject: public_office
            identifies_by: masked_document
            longest_gap_days: 92
            max_age_days: 31
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: report
          licence: Brazilian federal open data (Decreto 8.777/2016)
          parameters:
            base_url:
              type: url
              default: https://portaldatransparencia.gov.br
              description: The portal, or a mirror of it.
            copies_url:
              type: url
              default: https://dadosabertos-download.cgu.gov.br
              follows: base_url
              description: Where the publisher also serves the files, for when the portal refuses scripts.
          release_date:
            in_name: '^(?P<year>20\d{2})(?P<month>\d{2})(?P<day>\d{2})?_'
          homepage: https://portaldatransparencia.gov.br/download-de-dados/ceaf
          schedule: 10 5 * * *
          fetch:
            kind: url
            # A script in the page names the only date on offer.
            date_page:
              url: "{base_url}/download-de-dados/ceaf"
              pattern: '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})",\s*"dia"\s*:\s*"(?P<day>\d{2})"'
            urls: "{base_url}/download-de-dados/ceaf/{year}{month}{day}"
            save_as: "{year}{month}{day}_ceaf.zip"
    tables:
      - name: ceaf
        description: One row per expulsion.
        config:
          meta:
            porteira:
              layout:
                format: csv
                encoding: cp1252
                delimiter: [";", ",", "\t"]
                nulls: [Sem Informação, Sem informação, Não informada]
              read_from:
                abragencia_da_sancao: [ABRAGÊNCIA DEFINIDA EM DECISÃO JUDICIAL, ABRANGÊNCIA DA SANÇÃO]
              files: expuls[oõ]es|ceaf
              min_share_kept: 0.9
        columns:
          - name: cadastro
          - name: codigo_da_sancao
          - name: tipo_de_pessoa
          - name: cpf_ou_cnpj_do_sancionado
          - name: nome_do_sancionado
          - name: categoria_da_sancao
          - name: numero_do_documento
          - name: numero_do_processo
          - name: data_inicio_sancao
          - name: data_final_sancao
          - name: data_publicacao
          - name: publicacao
          - name: detalhamento_do_meio_de_publicacao
          - name: data_do_transito_em_julgado
          - name: abragencia_da_sancao
          - name: cargo_efetivo
          - name: funcao_ou_cargo_de_confianca
          - name: orgao_de_lotacao
          - name: orgao_sancionador
          - name: uf_orgao_sancionador
          - name: esfera_orgao_sancionador
          - name: fundamentacao_legal
          - name: data_origem_informacao
          - name: origem_informacoes
          - name: observacoes

models:
  - name: stg_ceaf__entries
    description: >
      CEAF in the shape of `entries`. One row per sanction, and run of releases.
    data_tests:
      - rows_are_readable:
          name: ceaf_rows_are_readable
          arguments: {key: [entry_id]}
