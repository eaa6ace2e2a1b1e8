sources:
  - name: sif
    description: Slaughterhouses and other plants under federal inspection (SIF).
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          publisher: Ministério da Agricultura e Pecuária
          evidence: report
          homepage: https://dados.agricultura.gov.br
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 50 6 * * 1
          parameters:
            base_url:
              type: url
              default: https://dados.agricultura.gov.br
              description: The ministry's data portal, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/dataset/062166e3-b515-4274-8e7d-68aadd64b820/resource/97277e92-264a-4dc0-9aea-f87b8ea93798/download/sigsifestabelecimentosregistradosnosif.csv"
          builds: slaughterhouses
    tables:
      - name: sif
        description: One row per plant, category and event.
        config:
          meta:
            porteira:
              files: sif
              layout: {format: csv, encoding: utf-8, delimiter: [";", ",", "\t"]}
        columns:
          - name: cpf_cnpj
          - name: razao_social
          - name: nome_fantasia
          - name: nr_sif
          - name: data_reserva
          - name: dt_registro
          - name: numero_processo
          - name: situacao
          - name: logradouro
          - name: bairro
          - name: cep
          - name: municipio
          - name: uf
          - name: telefone
          - name: email
          - name: area_categoria
          - name: categoria_classe
          - name: data_ocorrencia
          - name: descricao_ocorrencia
