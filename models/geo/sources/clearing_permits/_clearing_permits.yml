sources:
  - name: clearing_permits
    description: Authorisations to clear vegetation (Sinaflor). They have a CAR code and no polygon.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          land: {key: nro_autorizacao, is_layer: false}
          publisher: IBAMA
          evidence: report
          homepage: https://dadosabertos.ibama.gov.br
          licence: Brazilian federal open data (Decreto 8.777/2016)
          parameters:
            base_url:
              type: url
              default: https://stibamadadosabertosprd.blob.core.windows.net
              description: IBAMA's file store, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/dados-abertos/dados/SINAFLOR/AutSuprVegetacao/sinaflor-autorizacao-de-supressao-de-vegetacao.csv"
    tables:
      - name: clearing_permits
        description: One row per authorisation and property, or per species.
        config:
          meta:
            porteira:
              files: '\.(csv|txt|xlsx)$'
              layout: {format: csv, encoding: utf-8, delimiter: [";", ","]}
              ignores_other_columns: true
              optional_columns:
                - data_de_validade
                - uf
                - municipio
                - nome_detentor
                - cpf_cnpj_detentor
                - imovel_rural_vinculado
                - latitude_ponto_centr_empreend
                - longitude_ponto_centr_empreend
                - bioma
                - finalidade_supressao
                - area_total_proj
                - situacao
                - data_da_situacao
        columns:
          - name: nro_autorizacao
          - name: data_de_emissao
          - name: data_de_validade
          - name: uf
          - name: municipio
          - name: nome_detentor
          - name: cpf_cnpj_detentor
          - name: imovel_rural_vinculado
          - name: nro_car_imovel_rural
          - name: latitude_ponto_centr_empreend
          - name: longitude_ponto_centr_empreend
          - name: bioma
          - name: finalidade_supressao
          - name: area_total_proj
          - name: situacao
          - name: data_da_situacao

models:
  - name: stg_clearing_permits__permits
    description: The authorisations, typed. One row per landed row.
    config: {materialized: view, schema: staging}
    data_tests:
      - land_is_readable: {name: clearing_permits_is_readable}
