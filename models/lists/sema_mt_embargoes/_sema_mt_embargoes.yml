anchors:
  - &sema_fetch
    kind: url
    urls: "{base_url}/geoserver/wfs"
    api_key: {variable: SEMA_MT_API_KEY, query: authkey}
    timeout_seconds: 300
  # This version puts the longitude first.
  - &sema_query {service: WFS, version: 1.0.0, request: GetFeature, outputFormat: SHAPE-ZIP}
  - &sema_layer
    layout:
      - {format: shapes, layers: embargad, wkt_in: geometry}
      - {format: csv, encoding: utf-8, delimiter: [",", ";", "\t"]}
    # The older system's names, then SIGA's: whole, and as a shapefile cuts them.
    read_from:
      nome: [nome_razao_social, nome_razao]
      t_embargo: [numero_termo_embargo, numero_termo, numero_ter]
      n_processo: [numero_processo, numero_pro]
      a_infrac: [numero_auto_infracao, numero_aut]
      dat_lavrat: [data_do_auto, data_do_au]
      propriedad: [propriedade, nome_fantasia, nome_fanta]
      dano: [descricao_da_ocorrencia, descricao]
      municipio: [municipio_do_dano]
      geometry: [shape, geometria, the_geom, geom, wkt]
    optional_columns: [a_infrac, propriedad, dano, municipio, situacao, area_ha, geometry]
    ignores_other_columns: true
    together_by: t_embargo
    if_missing: keep
    min_share_kept: 0.9
  - &sema_columns
    - name: nome
    - name: cpf_cnpj
    - name: t_embargo
    - name: n_processo
    - name: a_infrac
    - name: dat_lavrat
    - name: propriedad
    - name: dano
    - name: municipio
    - name: situacao
    - name: area_ha
    - name: geometry

sources:
  - name: sema_mt_embargoes
    description: >
      Mato Grosso's state embargoes. A fetch needs SEMA_MT_API_KEY: the `authkey` in the download
      links of the publisher's catalogue.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: Mato Grosso embargoes (SEMA-MT)
            subject: environment
            identifies_by: document
            longest_gap_days: 92
            max_age_days: 31
          publisher: SEMA-MT
          evidence: report
          homepage: https://geonetwork.sema.mt.gov.br
          schedule: 20 6 * * 1
          parameters:
            base_url:
              type: url
              default: https://geo.sema.mt.gov.br
              description: SEMA's map server, or a mirror of it.
          fetch:
            - <<: *sema_fetch
              query: {<<: *sema_query, typeName: "Geoportal:AREAS_EMBARGADAS_SEMA"}
              save_as: AREAS_EMBARGADAS_SEMA.zip
            - <<: *sema_fetch
              query: {<<: *sema_query, typeName: "Geoportal:AREA_EMBARGADA_SIGA_POLIGONO"}
              save_as: AREA_EMBARGADA_SIGA_POLIGONO.zip
            - <<: *sema_fetch
              query: {<<: *sema_query, typeName: "Geoportal:AREA_EMBARGADA_SIGA_PONTO"}
              save_as: AREA_EMBARGADA_SIGA_PONTO.zip
            - <<: *sema_fetch
              query: {<<: *sema_query, typeName: "Geoportal:AREAS_DESEMBARGADAS_SEMA"}
              save_as: AREAS_DESEMBARGADAS_SEMA.zip
    tables:
      - name: sema_mt_embargoes
        description: The older system's embargoes. One row per polygon.
        config: {meta: {porteira: {<<: *sema_layer, files: areas.embargadas.sema}}}
        columns: *sema_columns

      - name: sema_mt_siga_polygons
        description: The recent embargoes. One row per polygon.
        config: {meta: {porteira: {<<: *sema_layer, files: area.embargada.siga.poligono}}}
        columns: *sema_columns

      - name: sema_mt_siga_points
        description: The recent embargoes that are marked by a point. One row per point.
        config: {meta: {porteira: {<<: *sema_layer, files: area.embargada.siga.ponto}}}
        columns: *sema_columns

      - name: sema_mt_lifted
        description: The older system's lifted embargoes. One row per polygon.
        config:
          meta:
            porteira: {<<: *sema_layer, files: areas.desembargadas.sema, may_be_empty: true}
        columns: *sema_columns

models:
  - name: stg_sema_mt_embargoes__entries
    description: >
      Mato Grosso's embargoes in the shape of `entries`, with their polygons as WKT in `shapes`. One
      row per embargo, party and standing, and run of releases.
    data_tests:
      - rows_are_readable: {name: sema_mt_embargoes_rows_are_readable}
