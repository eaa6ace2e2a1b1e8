sources:
  - name: cepim
    description: Non-profits barred from new federal grants.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Barred non-profits (CEPIM)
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
          homepage: https://portaldatransparencia.gov.br/download-de-dados/cepim
          schedule: 15 5 * * *
          fetch:
            kind: url
            # A script in the page names the only date on offer.
            date_page:
              url: "{base_url}/download-de-dados/cepim"
              pattern: '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})",\s*"dia"\s*:\s*"(?P<day>\d{2})"'
            urls: "{base_url}/download-de-dados/cepim/{year}{month}{day}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/cepim/{year}{month}{day}_CEPIM.zip"
            save_as: "{year}{month}{day}_cepim.zip"
    tables:
      - name: cepim
        description: One row per non-profit and grant agreement.
        config:
          meta:
            porteira:
              layout:
                format: csv
                encoding: cp1252
                delimiter: [";", ",", "\t"]
                nulls: [Sem Informação, Sem informação, Não informada]
              files: cepim
              min_share_kept: 0.85
        columns:
          - name: cnpj_entidade
          - name: nome_entidade
          - name: numero_convenio
          - name: orgao_concedente
          - name: motivo_do_impedimento

models:
  - name: stg_cepim__entries
    description: >
      CEPIM in the shape of `entries`. One row per distinct published row, and run of releases.
    data_tests:
      - rows_are_readable: {name: cepim_rows_are_readable}
