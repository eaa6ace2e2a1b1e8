sources:
  - name: deter
    description: INPE's daily alerts of clearing and degradation, in the Amazon and the Cerrado.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: gid}
          publisher: INPE (TerraBrasilis)
          evidence: report
          homepage: https://terrabrasilis.dpi.inpe.br/downloads
          licence: CC BY-SA 4.0
          max_file_mb: 4000
          parameters:
            base_url:
              type: url
              default: https://terrabrasilis.dpi.inpe.br
              description: INPE's map server, or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/ows"
            layers: ["deter-amz:deter_amz", "deter-cerrado-nb:deter_cerrado"]
            key: gid
            state_field: uf
            format: zip
            timeout_seconds: 300
    tables:
      - name: deter
        description: One row per alert and municipality. Its `gid` can repeat.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'deter'}
              ignores_other_columns: true
              read_from:
                gid: fid
                classname: class_name
              optional_columns:
                - gid
                - uf
        columns:
          - name: gid
          - name: classname
          - name: view_date
          - name: uf

models:
  - name: stg_deter__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: deter_is_readable}
