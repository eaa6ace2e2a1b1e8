seeds:
  - name: gta_layouts
    description: >
      The layouts of tables of permits, one row per heading and field. Landing recognises a file's
      layout here, and the parsed models map its cells. See docs/reference/state-exports.md.
    config:
      column_types:
        {layout: string, heading: string, field: string, value: string, is_required: boolean}
    data_tests:
      - unique_key:
          arguments:
            columns: [layout, "lower(heading)", field]
    columns:
      - name: layout
        description: The layout's name, which is stored with each landed row.
        data_tests: [not_null]
      - name: heading
        description: >
          A column's heading. Case, accents and punctuation do not matter. Empty for a value that
          the whole file shares.
      - name: field
        description: The key of an API record that the column holds, or one of the fields of tables.
        data_tests:
          - not_null
          - accepted_values:
              arguments:
                values: [
                  uf, serie, num, dataEmissao, status, especie, finalidade, estratificacao,
                  totalAnimais, codigoOrigem, codigoDestino, origem_id, origem_nome,
                  origem_estabelecimento, origem_mun, origem_uf, origem_mun_id, origem_mun_cod,
                  origem_cod_estab, origem_cod, origem_tipo, origem_car, dest_id, dest_nome,
                  dest_estabelecimento, dest_mun, dest_uf, dest_mun_id, dest_mun_cod,
                  dest_cod_estab, dest_cod, dest_tipo, dest_car, ID, INFO_STATUS, TRANSPORT_DATE,
                  TRANSPORT_YEAR, SPECIES, SPECIES_PURPOSE, SLAUGHTER_GTA, NUM_ANIMALS_ASSUMED,
                  GTA_SOURCE, ANIMALS, ORIGIN_GEOCODE, ORIGIN_CITY, ORIGIN_STATE, ORIGIN_CODE,
                  ORIGIN_TAX_NUMBER, ORIGIN_NAME, ORIGIN_FARMER, DESTINATION_GEOCODE,
                  DESTINATION_CITY, DESTINATION_STATE, DESTINATION_CODE, DESTINATION_TAX_NUMBER,
                  DESTINATION_NAME, DESTINATION_FARMER, num_serie, agency, stratum, stratum_label,
                  stratum_sex, stratum_count, unused
                ]
      - name: value
        description: >
          With no heading, the field's value where no cell gives one. For a `stratum`, its label
          when that is not the heading.
      - name: is_required
        description: Whether a file without this column is refused.
