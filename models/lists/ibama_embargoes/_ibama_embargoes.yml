sources:
  - name: ibama_embargoes
    description: Environmental embargoes, including those lifted or cancelled.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: IBAMA embargoes
            subject: environment
            identifies_by: document
            keeps_ended_entries: true
            max_age_days: 31
          publisher: IBAMA
          evidence: file
          homepage: https://dadosabertos.ibama.gov.br
          licence: Brazilian federal open data (Decreto 8.777/2016)
          schedule: 0 6 * * *
          parameters:
            base_url:
              type: url
              default: https://stibamadadosabertosprd.blob.core.windows.net
              description: IBAMA's file store, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/dados-abertos/dados/TERMOS_DE_EMBARGO/TERMO_EMBARGO/termo_de_embargo.csv"
          release_date:
            in_column: ultima_atualizacao_relatorio
    tables:
      - name: ibama_embargoes
        description: One row per embargo notice, with its polygon. It has no key.
        config:
          meta:
            porteira:
              files: embargo
              layout: {format: csv, encoding: utf-8, delimiter: [";", ",", "\t"]}
              # Old notices stay in the file, so it hardly ever shrinks.
              min_share_kept: 0.98
        columns:
          - name: seq_tad
          - name: des_status_formulario
          - name: des_status_formulario_aie
          - name: sit_cancelado
          - name: num_tad
          - name: ser_tad
          - name: cod_substituicao
          - name: dat_embargo
          - name: dat_impressao
          - name: forma_entrega
          - name: num_pessoa_embargo
          - name: nome_embargado
          - name: cpf_cnpj_embargado
          - name: num_processo
          - name: des_tad
          - name: cod_municipio
          - name: municipio
          - name: uf
          - name: des_localizacao
          - name: num_longitude_tad
          - name: num_latitude_tad
          - name: deter_prodes
          - name: id_poligono
          - name: embarga_poligono
          - name: qtd_area_embargada
          - name: nome_imovel
          - name: tipo_area
          - name: geom_area_embargada
          - name: dat_ult_alter_geom
          - name: unid_apresentacao
          - name: unid_controle
          - name: sit_desembargo
          - name: tipo_desembargo
          - name: dat_desembargo
          - name: des_desembargo
          - name: seq_auto_infracao
          - name: num_auto_infracao
          - name: seq_notificacao
          - name: seq_acao_fiscalizatoria
          - name: cd_acao_fiscalizatoria
          - name: operacao
          - name: seq_ordem_fiscalizacao
          - name: ordem_fiscalizacao
          - name: unid_ordenadora
          - name: seq_solicitacao_recurso
          - name: solicitacao_recurso
          - name: operacao_sol_recurso
          - name: dat_ult_alteracao
          - name: tipo_alteracao
          - name: justificativa_alteracao
          - name: ultima_atualizacao_relatorio

models:
  - name: stg_ibama_embargoes__entries
    description: >
      IBAMA's embargoes in the shape of `entries`. One row per distinct published row, and run of
      releases.
    data_tests:
      - rows_are_readable: {name: ibama_embargoes_rows_are_readable}
