sources:
  - name: mapbiomas_alerts
    description: Alerts of clearing that MapBiomas checked on images from before and after.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: codealerta}
          publisher: MapBiomas Alerta
          evidence: file
          homepage: https://plataforma.alerta.mapbiomas.org/downloads
          licence: CC BY-SA 3.0 BR
          max_file_mb: 4000
          parameters:
            base_url:
              type: url
              default: https://storage.googleapis.com
              description: MapBiomas' file store, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/alerta-public/dashboard/downloads/dashboard_alerts-shapefile.zip"
    tables:
      - name: mapbiomas_alerts
        description: One row per alert.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'alert'}
              ignores_other_columns: true
              read_from:
                codealerta: alertcode
                bioma: biome
                estado: state
                areaha: alertha
                datadetec: [detectat, detectedat]
                dtimgant: beforimgdt
                dtimgdep: afterimgdt
                vpressao: alertclass
              optional_columns:
                - bioma
                - estado
                - areaha
                - datadetec
                - dtimgant
                - dtimgdep
                - vpressao
        columns:
          - name: codealerta
          - name: bioma
          - name: estado
          - name: areaha
          - name: datadetec
          - name: dtimgant
          - name: dtimgdep
          - name: vpressao

models:
  - name: stg_mapbiomas_alerts__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: mapbiomas_alerts_is_readable}
