sources:
  - name: car
    description: Rural properties, as their owners drew them in the Cadastro Ambiental Rural.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: cod_imovel, is_layer: false}
          publisher: Serviço Florestal Brasileiro (SICAR)
          evidence: file
          homepage: https://consultapublica.car.gov.br/publico/estados/downloads
          licence: Brazilian federal open data (Decreto 8.777/2016)
          max_file_mb: 8000
          parameters:
            base_url:
              type: url
              default: https://geoserver.car.gov.br
              description: SICAR's map server, or a mirror of it.
          fetch:
            kind: wfs
            urls: "{base_url}/geoserver/sicar/wfs"
            layers: sicar:sicar_imoveis_{state}
            key: cod_imovel
            municipality_field: cod_municipio_ibge
            timeout_seconds: 300
            allows_old_ciphers: true
    tables:
      - name: car
        description: One row per outline. A code can have several.
        config:
          meta:
            porteira:
              files: '\.(shp|gpkg|geojson|json)$'
              layout: {format: shapes, layers: 'imove|car'}
              ignores_other_columns: true
              read_from:
                cod_imovel: [car_code, cod_car, codigo_car]
                status_imovel: [ind_status, situacao, status_imo, status]
                tipo_imovel: [ind_tipo, tipo_imove]
                condicao: [des_condic, condicao_i]
                area: num_area
                dat_criacao: dat_criaca
                data_atualizacao: [dat_atuali, data_atual]
              optional_columns:
                - cod_tema
                - status_imovel
                - tipo_imovel
                - condicao
                - area
                - dat_criacao
                - data_atualizacao
        columns:
          - name: cod_imovel
          - name: cod_tema
          - name: status_imovel
          - name: tipo_imovel
          - name: condicao
          - name: area
          - name: dat_criacao
          - name: data_atualizacao

models:
  - name: stg_car__properties
    description: The properties, typed. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: car_is_readable}
