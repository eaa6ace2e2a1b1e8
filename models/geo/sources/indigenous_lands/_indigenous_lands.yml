sources:
  - name: indigenous_lands
    description: Indigenous lands, at every phase of their recognition.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: terrai_codigo}
          publisher: FUNAI
          evidence: file
          homepage: https://www.gov.br/funai/pt-br/atuacao/terras-indigenas/geoprocessamento-e-mapas
          licence: CC BY-ND 3.0
          parameters:
            base_url:
              type: url
              default: https://geoserver.funai.gov.br
              description: FUNAI's map server, or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/Funai/ows"
            layers: Funai:tis_poligonais
            key: terrai_codigo
            page_size: 10
            timeout_seconds: 300
    tables:
      - name: indigenous_lands
        description: One row per land.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'poligon|indig'}
              ignores_other_columns: true
              read_from:
                terrai_codigo: terrai_cod
                terrai_nome: terrai_nom
                modalidade_ti: modalidade
              optional_columns:
                - terrai_codigo
                - uf_sigla
                - fase_ti
                - modalidade_ti
        columns:
          - name: terrai_codigo
          - name: terrai_nome
          - name: uf_sigla
          - name: fase_ti
          - name: modalidade_ti

models:
  - name: stg_indigenous_lands__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: indigenous_lands_is_readable}
