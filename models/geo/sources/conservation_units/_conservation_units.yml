sources:
  - name: conservation_units
    description: Federal, state and municipal conservation units, from their national register (CNUC).
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: cd_cnuc}
          publisher: Ministério do Meio Ambiente
          evidence: file
          homepage: https://dados.mma.gov.br/dataset/unidadesdeconservacao
          licence: CC BY
          parameters:
            base_url:
              type: url
              default: https://dados.mma.gov.br
              description: The ministry's data portal, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/api/3/action/package_show?id=unidadesdeconservacao"
            newest_link: 'https?://[^"\s]+/shp_cnuc_(\d{4}_\d\d)[^"\s/]*\.zip'
    tables:
      - name: conservation_units
        description: One row per unit or buffer zone.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'cnuc|uc|unit|unidade'}
              ignores_other_columns: true
              optional_columns:
                - cd_cnuc
                - categoria
                - grupo
                - cria_ano
                - limite
                - uf
        columns:
          - name: cd_cnuc
          - name: nome_uc
          - name: categoria
          - name: grupo
          - name: cria_ano
          - name: limite
          - name: uf

models:
  - name: stg_conservation_units__features
    description: The layer in the shape of `geo.features`. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: conservation_units_is_readable}
