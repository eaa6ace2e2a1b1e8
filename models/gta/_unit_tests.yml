# The rules, on invented permits. Each macro is tested through one of the vintages that use it.
anchors:
  - &states
    input: ref('states')
    rows:
      - {state: PA, name: Pará, code: "15"}
      - {state: MS, name: Mato Grosso do Sul, code: "50"}
  - &no_layouts {input: "ref('gta_layouts')", rows: []}
  - &no_words {input: "ref('gta_animal_words')", rows: []}
  - &no_statuses {input: "ref('gta_statuses')", rows: []}
  - &no_municipalities {input: "ref('municipalities')", rows: []}
  - &coded_records
    format: sql
    rows: |
      select
          num as record_key,
          json_merge_patch(json_object('uf', 'PA', 'num', num), fields)::varchar as record,
          num::varchar::blob as content_hash,
          'a.json' as source_path,
          timestamptz '2026-01-01' as source_modified_at
      from (values
          (1, '{"codigoOrigem": 11, "origem_cod": "no", "codigoDestino": "21"}'),
          (2, '{"origem_cod_estab": "12", "dest_cod_estab": "MT0022", "dest_tipo": "Fazenda"}'),
          (3, '{"origem_cod": "13", "dest_cod_estab": "ABATEDOURO - SIF - 862"}'),
          (4, '{"codigoOrigem": " ", "dest_cod_estab": "SIF 862", "dest_cod": "24"}')
      ) as records (num, fields)
  - &default_vars
    vars: {gta_source_prefix: API, gta_backfill_blanks: false}
  - &no_places {input: "ref('gta_places_2026_09')", rows: []}
  - &no_strata {input: "ref('gta_strata_2026_09')", rows: []}
  - &no_copies {input: "ref('gta_copies_2026_09')", rows: []}
  - &no_changed_ids {input: "ref('gta_changed_ids_2026_09')", rows: []}
  - &statuses
    input: ref('gta_statuses')
    rows:
      - {raw_status: Emitida, info_status: VALID}
      - {raw_status: Cancelada, info_status: CANCELLED}
      - {raw_status: Aguardando Pagamento, info_status: PENDING}
  - &purposes
    input: ref('gta_purposes')
    rows:
      - {purpose: Abate, movement_kind: slaughter}
      - {purpose: Exportação, movement_kind: export}
      - {purpose: Retorno, movement_kind: return}
      - {purpose: Saída de frigorífico, movement_kind: return}
  - &blank_names
    - input: ref('clean_gtas_2026_09')
      rows:
        - {id: A, row_source: "2026_09", origin_name: "", origin_farmer: null, destination_name: ""}
    - input: ref('clean_gtas_historical')
      rows:
        - {id: A, row_source: historical, origin_name: OLD, origin_farmer: ""}
    - input: ref('clean_gtas_2025_02')
      rows:
        - {id: A, row_source: "2025_02", origin_farmer: LATER}
    - {input: "ref('clean_gtas_2023')", rows: []}
    - *no_changed_ids

unit_tests:
  - name: an_id_is_state_series_and_number_or_the_record_is_rejected
    model: parsed_gtas_2026_09
    given:
      - *states
      - *no_layouts
      - *no_words
      - *no_statuses
      - *no_municipalities
      - input: source('gta', 'gtas_2026_09')
        format: sql
        rows: |
          select
              row_number() over () as record_key,
              record,
              unhex(md5(record)) as content_hash,
              source_path,
              make_timestamptz(2026, 1, day, 0, 0, 0) as source_modified_at
          from (values
              ('{"uf": " pa", "serie": "q ", "num": "012345"}', 'older.json', 1),
              ('{"uf": " pa", "serie": "q ", "num": "012345"}', 'newer.json', 2),
              ('{"uf": "PA", "num": 12345.0}', 'a.json', 1),
              ('{"uf": "Pará", "serie": 1, "num": "007b"}', 'a.json', 1),
              ('{"serie": "Q", "num": 1}', 'a.json', 1),
              ('{"uf": "PA", "serie": "Q", "num": "S/N"}', 'a.json', 1)
          ) as records (record, source_path, day)
    expect:
      rows:
        - {id: PA-Q-12345, reject_reason: null, copies: 2, source_file: newer.json}
        - {id: PA--12345, reject_reason: null, copies: 1, source_file: a.json}
        - {id: PA-1-7B, reject_reason: null, copies: 1, source_file: a.json}
        - {id: null, reject_reason: no state, copies: 1, source_file: a.json}
        - {id: null, reject_reason: no digits in the number, copies: 1, source_file: a.json}

  - name: a_historical_id_may_have_any_separator
    model: parsed_gtas_historical
    given:
      - *states
      - *no_layouts
      - *no_words
      - *no_statuses
      - *no_municipalities
      - input: source('gta', 'gtas_historical')
        format: sql
        rows: |
          select
              row_number() over () as record_key,
              json_object('ID', id)::varchar as record,
              unhex(md5(id)) as content_hash,
              id as source_path,
              timestamptz '2020-01-01' as source_modified_at
          from unnest([
              'PA_Q_012345', 'PAQ012345', 'pa/q 12345', 'PA012345', 'PA--12345', 'PA_1_02',
              'PA_Q_0123A', 'PA012345O', '12345', 'PA_Q'
          ]) as id
    expect:
      rows:
        - {source_file: PA_Q_012345, id: PA-Q-12345}
        - {source_file: PAQ012345, id: PA-Q-12345}
        - {source_file: pa/q 12345, id: PA-Q-12345}
        - {source_file: PA012345, id: PA--12345}
        - {source_file: PA--12345, id: PA--12345}
        - {source_file: PA_1_02, id: PA-1-2}
        - {source_file: PA_Q_0123A, id: PA-Q-123A}
        - {source_file: PA012345O, id: PA-O-12345}
        - {source_file: "12345", id: null}
        - {source_file: PA_Q, id: null}

  - name: new_vintages_take_a_code_under_any_key_and_never_a_type
    model: parsed_gtas_2026_09
    given:
      - *states
      - *no_layouts
      - *no_words
      - *no_statuses
      - *no_municipalities
      - {<<: *coded_records, input: "source('gta', 'gtas_2026_09')"}
    expect:
      rows:
        - {origin_code: "11", destination_code: "21", destination_type: null}
        - {origin_code: "12", destination_code: MT0022, destination_type: Fazenda}
        - {origin_code: "13", destination_code: null, destination_type: ABATEDOURO - SIF - 862}
        - {origin_code: null, destination_code: "24", destination_type: SIF 862}

  - name: old_vintages_take_a_code_under_one_key_as_written
    model: parsed_gtas_2023
    given:
      - *states
      - *no_layouts
      - *no_words
      - *no_statuses
      - *no_municipalities
      - {<<: *coded_records, input: "source('gta', 'gtas_2023')"}
    expect:
      rows:
        - {id: PA--1, origin_code: "11", destination_code: null}
        - {id: PA--2, origin_code: null, destination_code: MT0022}
        - {id: PA--3, origin_code: null, destination_code: ABATEDOURO - SIF - 862}
        - {id: PA--4, origin_code: null, destination_code: SIF 862}

  - name: a_stated_geocode_counts_only_when_it_exists
    model: gta_places_2026_09
    given:
      - *states
      - {input: "ref('municipality_names')", rows: []}
      - input: ref('municipalities')
        rows: [{geocode: "5007307"}]
      - input: ref('parsed_gtas_2026_09')
        rows:
          - origin_city: 5007307 - Rio Negro
            origin_state: Mato Grosso do Sul
            origin_stated: ""
            destination_city: A
            destination_state: ms
            destination_stated: 9999999 5007307
          - origin_city: B
            origin_state: ""
            origin_stated: "9999999"
            destination_city: C
            destination_state: "15"
            destination_stated: "50073070"
    expect:
      rows:
        - {city: RIO NEGRO, state: MS, geocode: "5007307", geocode_method: stated}
        - {city: A, state: MS, geocode: "5007307", geocode_method: stated}
        - {city: B, state: null, geocode: null, geocode_method: null}
        - {city: C, state: PA, geocode: null, geocode_method: null}

  - name: animal_labels_become_canonical_or_keep_their_text
    model: gta_strata_2026_09
    given:
      - input: ref('gta_animal_classes')
        rows: [{words: Ovos férteis, animal_class: OVOS FERTEIS}]
      - input: ref('gta_animal_words')
        format: csv
        rows: |
          word,species,sex
          bovino,BOVINO,
          bovinos,BOVINO,
          galinha,GALINHA,
          macho,,MALE
          fêmea,,FEMALE
          fêmeas,,FEMALE
          n,,
          de,,
          com,,
      - input: ref('parsed_gtas_2026_09')
        rows:
          - {animals_text: "BOVINO MACHO 13\u00a0A 24 MESES 13 BOVINO MACHO 25 A 36 MESES 7"}
          - {animals_text: "BOVINO, FÊMEA, ACIMA DE 36 MESES"}
          - {animals_text: "Bovinos Femeas acima 36 5; Bovino,Macho,0 a 12 meses: 1.200"}
          - {animals_text: BOVINO 25 A 36 MESES FEMEA 2 Alevinos lote 2 500}
          - {animals_text: N° de bovinos fêmeas com mais de 36 meses 3}
          - {animals_text: '[{"descricao": "Bovino macho até 2 anos", "quantidade": "4"}]'}
          - {animals_text: 10 BOVINO MACHO 5 BOVINO FEMEA}
          - {animals_text: "GALINHA, OVOS FÉRTEIS 115200"}
    expect:
      format: csv
      rows: |
        stratum_number,description,sex,lower_age,upper_age,amount_sent
        1,BOVINO MACHO 13 A 24 MESES,MALE,13,24,13
        2,BOVINO MACHO 25 A 36 MESES,MALE,25,36,7
        1,BOVINO FEMEA ACIMA DE 36 MESES,FEMALE,37,,
        1,BOVINO FEMEA ACIMA DE 36 MESES,FEMALE,37,,5
        2,BOVINO MACHO 0 A 12 MESES,MALE,0,12,1200
        1,BOVINO FEMEA 25 A 36 MESES,FEMALE,25,36,2
        2,Alevinos lote 2,,,,500
        1,BOVINO FEMEA ACIMA DE 36 MESES,FEMALE,37,,3
        1,BOVINO MACHO 0 A 24 MESES,MALE,0,24,4
        1,10 BOVINO MACHO 5 BOVINO FEMEA,,,,
        1,GALINHA OVOS FERTEIS,,,,115200

  - name: a_permits_fields_are_typed
    model: clean_gtas_2026_09
    overrides: *default_vars
    given:
      - *no_places
      - *no_copies
      - *statuses
      - *purposes
      - input: ref('gta_strata_2026_09')
        rows:
          - {animals_text: two, stratum_number: 1, amount_sent: 3}
          - {animals_text: two, stratum_number: 2, amount_sent: 4}
      - input: ref('parsed_gtas_2026_09')
        format: csv
        rows: |
          record_key,id,source_modified_at,date_text,raw_status,animals_text,total_text,origin_tax_number,origin_name
          2,A,2026-08-01,02/03/2026,cancelada pelo produtor,two,,191,Sítio  são João
          3,B,2026-08-01,2026-07-20T,Emitida com erro,two,9,00.000.000/0001-91,
          4,C,2026-08-01,31/02/2026,AGUARDANDO PAGAMENTO,,x,12.abc.345/01de-35,
          5,D,2026-08-01,hour 495698,EMITIDA,,,01535759xxxxxx,
          6,E,2026-08-01,01/01/1900,,,,123.456-7,
          7,F,2026-08-01,5/7/26,,,,1535759000131,
          9,G,2026-08-01,,,,,12345000165,
          8,,2026-08-01,,,,,,
    expect:
      format: csv
      rows: |
        id,transport_date,transport_year,info_status,num_animals,origin_tax_number,origin_name,gta_source
        A,2026-03-02,2026,CANCELLED,7,00000000191,SITIO SAO JOAO,API 2026
        B,2026-07-20,2026,UNKNOWN,9,00000000000191,,API 2026
        C,,,PENDING,,12ABC34501DE35,,API 2026
        D,2026-07-19,2026,VALID,,01535759xxxxxx,,API 2026
        E,,,UNKNOWN,,1234567,,API 2026
        F,2026-07-05,2026,UNKNOWN,,01535759000131,,API 2026
        G,,,UNKNOWN,,00012345000165,,API 2026

  - name: only_animals_going_to_slaughter_are_a_final_movement
    model: clean_gtas_2026_09
    given:
      - *no_places
      - *no_copies
      - *no_strata
      - *statuses
      - *purposes
      - input: ref('parsed_gtas_2026_09')
        format: csv
        rows: |
          id,species_purpose,destination_type,slaughter_text
          purpose,Abate,,
          sanitary,Abate Sanitário,,
          plant,Engorda,ABATEDOURO - SIF - 862,
          farm,Engorda,Fazenda,
          return,Retorno de Frigorífico,Frigorífico,
          leaving,SAIDA DE FRIGORIFICO/ABATEDOURO,,
          stated,Abate,,false
          nothing,,,
          garbled,EXPORTA??O,,
          auction,Engorda,Recinto de Leilões,
    expect:
      rows:
        - {id: purpose, final_movement: true, movement_kind: slaughter}
        - {id: sanitary, final_movement: true, movement_kind: slaughter}
        - {id: plant, final_movement: true, movement_kind: slaughter}
        - {id: farm, final_movement: false, movement_kind: farm}
        - {id: return, final_movement: false, movement_kind: return}
        - {id: leaving, final_movement: false, movement_kind: return}
        - {id: stated, final_movement: false, movement_kind: farm}
        - {id: nothing, final_movement: false, movement_kind: farm}
        - {id: garbled, final_movement: false, movement_kind: export}
        - {id: auction, final_movement: false, movement_kind: gathering}

  - name: the_first_source_gives_the_row_and_the_oldest_the_label
    model: gtas_consolidated_2026_09
    overrides: *default_vars
    given:
      - *no_changed_ids
      - input: ref('clean_gtas_2026_09')
        rows:
          - {id: A, row_source: "2026_09", gta_source: API 2026, origin_name: NEW}
          - {id: B, row_source: "2026_09", gta_source: API 2026}
          - {id: C, row_source: "2026_09", gta_source: API 2026}
      - input: ref('clean_gtas_historical')
        rows:
          - {id: A, row_source: historical, gta_source: STATE, origin_name: OLD}
          - {id: D, row_source: historical, gta_source: STATE}
      - input: ref('clean_gtas_2025_02')
        rows:
          - {id: B, row_source: "2025_02", gta_source: API 2025_02, origin_name: FILLED}
          - {id: D, row_source: "2025_02", gta_source: API 2025_02, origin_name: FILLED}
          - {id: E, row_source: "2025_02", gta_source: API 2025_02}
      - input: ref('clean_gtas_2023')
        rows:
          - {id: B, row_source: "2023", gta_source: API 2023, origin_name: UNUSED}
          - {id: F, row_source: "2023", gta_source: API 2023}
    expect:
      rows:
        - {id: A, row_source: "2026_09", gta_source: STATE, origin_name: NEW}
        - {id: B, row_source: "2026_09", gta_source: API 2023, origin_name: FILLED}
        - {id: C, row_source: "2026_09", gta_source: API 2026, origin_name: null}
        - {id: D, row_source: historical, gta_source: STATE, origin_name: FILLED}
        - {id: E, row_source: "2025_02", gta_source: API 2025_02, origin_name: null}

  - name: an_empty_string_is_a_supplied_value
    model: gtas_consolidated_2026_09
    overrides: *default_vars
    given: *blank_names
    expect:
      rows:
        - {origin_name: "", origin_farmer: "", destination_name: ""}

  - name: an_empty_string_is_filled_when_the_var_says_so
    model: gtas_consolidated_2026_09
    overrides:
      vars: {gta_backfill_blanks: true}
    given: *blank_names
    expect:
      rows:
        - {origin_name: OLD, origin_farmer: LATER, destination_name: ""}

  - name: cancelled_and_pending_permits_supply_nothing
    model: tier1_suppliers_2026_09
    given:
      - input: ref('gtas_consolidated_2026_09')
        format: csv
        rows: |
          info_status,final_movement,origin_tax_number,origin_farmer,num_animals
          VALID,true,1,ONE,10
          UNKNOWN,true,1,ONE,20
          CANCELLED,true,1,ONE,100
          PENDING,true,1,ONE,200
          VALID,false,1,ONE,400
          VALID,true,,TWO,1
          VALID,true,,THREE,2
    expect:
      rows:
        - {supplier_tax_number: "1", supplier_name: ONE, head: 30, permits: 2}
        - {supplier_tax_number: null, supplier_name: null, head: 3, permits: 2}
