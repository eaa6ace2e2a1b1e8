sources:
  - name: ceis
    description: Companies and persons barred from public contracts.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Barred from public contracts (CEIS)
            subject: public_contracts
            identifies_by: document
            longest_gap_days: 31
            max_age_days: 31
          publisher: Controladoria-Geral da União (Portal da Transparência)
          evidence: file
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
          homepage: https://portaldatransparencia.gov.br/download-de-dados/ceis
          schedule: 0 5 * * *
          fetch:
            kind: url
            # A script in the page names the only date on offer.
            date_page:
              url: "{base_url}/download-de-dados/ceis"
              pattern: '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})",\s*"dia"\s*:\s*"(?P<day>\d{2})"'
            urls: "{base_url}/download-de-dados/ceis/{year}{month}{day}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/ceis/{year}{month}{day}_CEIS.zip"
            save_as: "{year}{month}{day}_ceis.zip"
    tables:
      - name: ceis
        description: One row per sanction.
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
              files: ceis
              min_share_kept: 0.9
        columns:
          - name: cadastro
          - name: codigo_da_sancao
          - name: tipo_de_pessoa
          - name: cpf_ou_cnpj_do_sancionado
          - name: nome_do_sancionado
          - name: nome_informado_pelo_orgao_sancionador
          - name: razao_social_cadastro_receita
          - name: nome_fantasia_cadastro_receita
          - name: numero_do_processo
          - name: categoria_da_sancao
          - name: data_inicio_sancao
          - name: data_final_sancao
          - name: data_publicacao
          - name: publicacao
          - name: detalhamento_do_meio_de_publicacao
          - name: data_do_transito_em_julgado
          - name: abragencia_da_sancao
          - name: orgao_sancionador
          - name: uf_orgao_sancionador
          - name: esfera_orgao_sancionador
          - name: fundamentacao_legal
          - name: data_origem_informacao
          - name: origem_informacoes
          - name: observacoes

models:
  - name: stg_ceis__entries
    description: >
      CEIS in the shape of `entries`. One row per sanction, and run of releases.
    data_tests:
      - rows_are_readable:
          name: ceis_rows_are_readable
          arguments: {key: [entry_id]}
