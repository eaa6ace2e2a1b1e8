sources:
  - name: public_forests
    description: Public forests, from their national register (CNFP). Only the undesignated ones count.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: codigo}
          publisher: Serviço Florestal Brasileiro
          evidence: report
          homepage: https://www.gov.br/florestal
          licence: Brazilian federal open data (Decreto 8.777/2016)
          max_file_mb: 4000
          parameters:
            base_url:
              type: url
              default: https://mapas.florestal.gov.br
              description: The service's map server, or a mirror of it.
            service:
              default: CNFP_v19_03_retificado_17072025/FeatureServer/9
              description: The register's layer, whose name changes with each edition.
          fetch:
            kind: rest
            urls: "{base_url}/server/rest/services/Hosted/{service}/query"
            query: {where: "tipo = 'TIPO B'", outFields: "*", outSR: 4326, f: geojson, resultRecordCount: 200}
            save_as: cnfp
            records: features
            paging: {by: offset, parameter: resultOffset}
            timeout_seconds: 300
    tables:
      - name: public_forests
        description: One row per forest, or part of one.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'cnfp|florest|forest'}
              ignores_other_columns: true
              optional_columns:
                - codigo
                - nome
                - tipo
                - protecao
                - categoria
                - bioma
                - uf
        columns:
          - name: codigo
          - name: nome
          - name: tipo
          - name: protecao
          - name: categoria
          - name: bioma
          - name: uf

models:
  - name: stg_public_forests__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: public_forests_is_readable}
