sources:
  - name: pep
    description: Politically exposed persons. Being one is no sanction.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Politically exposed persons
            subject: public_office
            identifies_by: masked_document
            is_sanction: false
            longest_gap_days: 366
            max_age_days: 183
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
          homepage: https://portaldatransparencia.gov.br/download-de-dados/pep
          schedule: 20 5 * * 1
          fetch:
            kind: url
            # A script in the page names the only date on offer.
            date_page:
              url: "{base_url}/download-de-dados/pep"
              pattern: '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})"'
            urls: "{base_url}/download-de-dados/pep/{year}{month}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/pep/{year}{month}_PEP.zip"
              look_back_days: 366
            save_as: "{year}{month}_pep.zip"
    tables:
      - name: pep
        description: One row per post held. It has no key.
        config:
          meta:
            porteira:
              layout:
                format: csv
                encoding: cp1252
                delimiter: [";", ",", "\t"]
                nulls: [Sem Informação, Sem informação, Não informada]
              files: (^|[^a-z])pep
              min_share_kept: 0.75
        columns:
          - name: cpf
          - name: nome_pep
          - name: sigla_funcao
          - name: descricao_funcao
          - name: nivel_funcao
          - name: nome_orgao
          - name: data_inicio_exercicio
          - name: data_fim_exercicio
          - name: data_fim_carencia

models:
  - name: stg_pep__entries
    description: >
      Politically exposed persons in the shape of `entries`. One row per distinct published row, and
      run of releases.
    data_tests:
      - rows_are_readable: {name: pep_rows_are_readable}
