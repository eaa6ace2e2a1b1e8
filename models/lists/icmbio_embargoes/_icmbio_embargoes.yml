sources:
  - name: icmbio_embargoes
    description: Embargoes in and around federal conservation units. It does not say which were lifted.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: ICMBio embargoes
            subject: environment
            identifies_by: document
            longest_gap_days: 92
            max_age_days: 62
          publisher: ICMBio
          evidence: report
          homepage: https://www.gov.br/icmbio
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 10 6 * * 1
          parameters:
            base_url:
              type: url
              default: https://geoservicos.inde.gov.br
              description: The national map server (INDE), or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/ICMBio/ows"
            layers: ICMBio:embargos_icmbio
            key: ogc_fid
            page_size: 5000
            timeout_seconds: 300
    tables:
      - name: icmbio_embargoes
        description: One row per polygon of an embargo. It has no key.
        config:
          meta:
            porteira:
              files: embargos?.icmbio|icmbio.embargo
              layout:
                - {format: shapes, layers: embargo, wkt_in: geometry}
                - {format: csv, encoding: utf-8, delimiter: [",", ";", "\t"]}
              read_from:
                desc_infra: [desc_inf_1]
                geometry: [the_geom, geom, wkt]
              optional_columns: [numero_ai, tipo_infra, desc_infra, nome_uc, area, julgamento, geometry]
              ignores_other_columns: true
              min_share_kept: 0.95
              together_by: numero_emb
        columns:
          - name: numero_emb
          - name: serie
          - name: numero_ai
          - name: processo
          - name: cpf_cnpj
          - name: autuado
          - name: data
          - name: tipo_infra
          - name: desc_infra
          - name: nome_uc
          - name: municipio
          - name: uf
          - name: area
          - name: julgamento
          - name: geometry

models:
  - name: stg_icmbio_embargoes__entries
    description: >
      ICMBio's embargoes in the shape of `entries`, with their polygons as WKT in `shapes`. One row
      per embargo and party, and run of releases.
    data_tests:
      - rows_are_readable: {name: icmbio_embargoes_rows_are_readable}
