sources:
  - name: prodes
    description: INPE's yearly map of cleared native vegetation.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: uuid}
          publisher: INPE (TerraBrasilis)
          evidence: report
          homepage: https://terrabrasilis.dpi.inpe.br/downloads
          licence: CC BY-SA 4.0
          max_file_mb: 16000
          parameters:
            base_url:
              type: url
              default: https://terrabrasilis.dpi.inpe.br
              description: INPE's map server, or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/ows"
            layers:
              - prodes-amazon-nb:yearly_deforestation_biome
              - prodes-cerrado-nb:yearly_deforestation
              - prodes-pantanal-nb:yearly_deforestation
              - prodes-caatinga-nb:yearly_deforestation
              - prodes-mata-atlantica-nb:yearly_deforestation
              - prodes-pampa-nb:yearly_deforestation
            key: uuid
            state_field: state
            # Its GeoJSON has four decimals, which moves an area by up to 3%.
            format: zip
            timeout_seconds: 300
    tables:
      - name: prodes
        description: One row per polygon cleared in a year.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: '^(?!.*marco).*(deforestation|residual)'}
              ignores_other_columns: true
              read_from:
                year: ano
                state: uf
                biome: bioma
              optional_columns:
                - uuid
                - year
                - class_name
                - main_class
                - sub_class
                - image_date
                - def_cloud
                - area_km
                - state
                - source
                - biome
        columns:
          - name: uuid
          - name: year
          - name: class_name
          - name: main_class
          - name: sub_class
          - name: image_date
          - name: def_cloud
          - name: area_km
          - name: state
          - name: source
          - name: biome

models:
  - name: stg_prodes__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: prodes_is_readable}
