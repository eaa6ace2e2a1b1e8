sources:
  - name: para_ldi
    description: Pará's list of illegal clearing, with the CAR code and the owners of each area.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Pará's illegal clearing (LDI)
            subject: environment
            identifies_by: document
            longest_gap_days: 92
            max_age_days: 31
          publisher: SEMAS-PA
          evidence: report
          homepage: https://monitoramento.semas.pa.gov.br/ldi
          schedule: 30 6 * * 1
          parameters:
            base_url:
              type: url
              default: https://monitoramento.semas.pa.gov.br
              description: SEMAS's site, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/ldi/regioesdesmatamento/downloadcsvareasfile"
            save_as: ldi.csv
            # The file is made on request.
            timeout_seconds: 600
          release_date:
            in_text: 'Data de emiss.?o:\s*(?P<day>\d{2})/(?P<month>\d{2})/(?P<year>\d{4})'
    tables:
      - name: para_ldi
        description: One row per cleared area and property. It has no key.
        config:
          meta:
            porteira:
              files: (^|[^a-z])ldi|csvareas|com.?car
              layout:
                # A quote here marks seconds of arc, or is part of a name.
                - format: csv
                  encoding: cp1252
                  delimiter: ";"
                  quote: null
                  nulls: "-"
                  overflow_in: proprietario
                - {format: csv, encoding: cp1252, delimiter: [",", "\t", ";"], nulls: "-"}
              read_from:
                recibo: [Nº do recibo, N° do recibo]
                area_desmatamento: Área Desmatamento (ha)
                desmate_em_car: Desmate em CAR - APRT(ha)
                municipios: Município(s)
                processo: Proc. Punitivo com CAR
                proprietario: Proprietário - CPF/CNPJ
              optional_columns: [desmate_em_car, latitude, longitude, razao_social, municipio_car]
              ignores_other_columns: true
              max_share_rejected: 0.02
              min_share_kept: 0.9
        columns:
          - name: codldi
          - name: recibo
          - name: ano_desmatamento
          - name: area_desmatamento
          - name: desmate_em_car
          - name: municipios
          - name: latitude
          - name: longitude
          - name: processo
          - name: razao_social
          - name: proprietario
          - name: municipio_car

models:
  - name: stg_para_ldi__entries
    description: >
      The LDI in the shape of `entries`, with `car_code` and `clearing_year`. One row per area,
      property and owner, and run of releases.
    data_tests:
      - rows_are_readable: {name: para_ldi_rows_are_readable}
