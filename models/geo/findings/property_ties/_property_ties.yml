sources:
  - name: property_ties
    description: Your own table of which farm lies on which CAR property.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          publisher: You
          evidence: inference
          builds: [geo_user_ties, geo_holding_properties, geo_findings]
    tables:
      - name: property_ties
        config:
          meta:
            porteira:
              files: .
              layout: {format: csv, delimiter: [",", ";"]}
              read_from:
                car_code:
                  - car
                  - codigo_car
                  - codigo_do_car
                  - cod_car
                  - numero_car
                  - numero_do_car
                  - n_car
                  - n_do_car
                  - no_car
                  - no_do_car
                  - recibo_car
                  - recibo_do_car
                  - car_federal
                  - cod_imovel
                tax_number: [cpf_cnpj, cnpj_cpf, cpf_ou_cnpj, documento, document, tax_id]
                establishment_code:
                  - code
                  - codigo
                  - cod_estab
                  - cod_estabelecimento
                  - codigo_estabelecimento
                  - codigo_do_estabelecimento
              optional_columns: [tax_number, cpf, cnpj, establishment_code]
              min_share_kept: 0
        columns:
          - name: car_code
          - name: tax_number
          - name: cpf
          - name: cnpj
          - name: establishment_code

models:
  - name: stg_property_ties__ties
    description: One row per distinct row of your table, with its numbers cleaned.
    data_tests:
      - every_tie_is_readable
