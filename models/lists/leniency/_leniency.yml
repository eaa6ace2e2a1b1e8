sources:
  - name: leniency
    description: Leniency agreements under the anti-corruption law.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Leniency agreements
            subject: corruption
            identifies_by: document
            keeps_ended_entries: true
            max_age_days: 92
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
          homepage: https://portaldatransparencia.gov.br/download-de-dados/acordos-leniencia
          schedule: 25 5 * * *
          fetch:
            kind: url
            # A script in the page names the only date on offer.
            date_page:
              url: "{base_url}/download-de-dados/acordos-leniencia"
              pattern: '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})",\s*"dia"\s*:\s*"(?P<day>\d{2})"'
            urls: "{base_url}/download-de-dados/acordos-leniencia/{year}{month}{day}"
            save_as: "{year}{month}{day}_leniency.zip"
    tables:
      - name: leniency_agreements
        description: One row per agreement and company.
        config:
          meta:
            porteira:
              layout: &portal_csv
                format: csv
                encoding: cp1252
                delimiter: [";", ",", "\t"]
                nulls: [Sem Informação, Sem informação, Não informada]
              files: acordos(?!.*efeitos)
              read_from:
                situacao_do_acordo_de_lenienica: SITUAÇÃO DO ACORDO DE LENIÊNCIA
              min_share_kept: 0.9
              together_by: id_do_acordo
        columns:
          - name: id_do_acordo
          - name: cnpj_do_sancionado
          - name: razao_social_cadastro_receita
          - name: nome_fantasia_cadastro_receita
          - name: data_de_inicio_do_acordo
          - name: data_de_fim_do_acordo
          - name: situacao_do_acordo_de_lenienica
          - name: data_da_informacao
          - name: numero_do_processo
          - name: termos_do_acordo
          - name: orgao_sancionador

      - name: leniency_effects
        description: One row per effect of an agreement.
        config:
          meta:
            porteira:
              layout: *portal_csv
              files: efeitos
              if_missing: empty
              may_be_empty: true
              together_by: id_do_acordo
        columns:
          - name: id_do_acordo
          - name: efeito_do_acordo_de_leniencia
          - name: complemento

models:
  - name: stg_leniency__entries
    description: >
      Leniency agreements in the shape of `entries`. One row per agreement and company, and run of
      releases.
    data_tests:
      - rows_are_readable: {name: leniency_rows_are_readable}
