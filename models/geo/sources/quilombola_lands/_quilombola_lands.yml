sources:
  - name: quilombola_lands
    description: Territories of quilombola communities, as INCRA maps them.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: no_comunidade}
          publisher: INCRA, through FUNAI's monitoring centre (CMR)
          evidence: inference
          homepage: https://certificacao.incra.gov.br/csv_shp/export_shp.py
          licence: Brazilian federal open data (Decreto 8.777/2016)
          parameters:
            base_url:
              type: url
              default: https://cmr.funai.gov.br
              description: The centre's map server, or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/ows"
            layers: CMR-PUBLICO:lim_quilombolas_a
            key: no_comunidade
            timeout_seconds: 300
    tables:
      - name: quilombola_lands
        description: One row per territory. Most have no code.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'quilomb'}
              ignores_other_columns: true
              read_from:
                no_comunidade: [no_comunid, nm_comunid, nome]
                sg_uf: [cd_uf, uf]
                ds_fase: fase
                dt_titulo: dt_titulac
              optional_columns:
                - sg_uf
                - ds_fase
                - dt_publica
                - dt_decreto
                - dt_titulo
        columns:
          - name: no_comunidade
          - name: sg_uf
          - name: ds_fase
          - name: dt_publica
          - name: dt_decreto
          - name: dt_titulo

models:
  - name: stg_quilombola_lands__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: quilombola_lands_is_readable}
