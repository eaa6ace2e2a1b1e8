# What every vintage's tables have in common is written once, under `anchors`.
anchors:
  - columns:
    - &id
      name: id
      data_type: string
      description: >
        State, series and number, as `PA-Q-12345`; `PA--12345` when there is no series. A further
        permit under one number adds its date and species, as `PA-Q-12345~2025-03-15-EQUI`.
    - &transport_date
      name: transport_date
      data_type: date
      description: >
        The day the permit was issued, in Brasília. Null when unreadable, outside 1980-2099, or
        after its file was made.
    - &transport_year
      name: transport_year
      data_type: int64
      description: The year of `transport_date`, else the historical record's own.
    - &info_status
      name: info_status
      data_type: string
      description: >
        VALID, CANCELLED, PENDING or UNKNOWN. Cancelled and pending permits count in nothing
        downstream.
    - &raw_status
      name: raw_status
      data_type: string
      description: The status as written.
    - &species
      name: species
      data_type: string
      description: The species, in upper case with no accents.
    - &species_purpose
      name: species_purpose
      data_type: string
      description: Why the animals were moved, in upper case with no accents.
    - &animals
      name: animals
      data_type: >-
        {{ 'array<struct<%s>>' | format('description string, sex string, lower_age int64, upper_age int64, amount_sent int64')
        if target.type == 'bigquery' else
        'struct(description string, sex string, lower_age int64, upper_age int64, amount_sent int64)[]' }}
      description: >
        The strata in the source's order, each with description, sex (MALE or FEMALE), lower_age and
        upper_age in months, and amount_sent. Empty when the permit lists none.
    - &num_animals
      name: num_animals
      data_type: int64
      description: The permit's own total, else the sum over `animals`. Null when impossible.
    - &origin_tax_number
      name: origin_tax_number
      data_type: string
      description: >
        The origin owner's CPF (11 digits) or CNPJ (14 characters), with lost zeros restored. A
        masked or invalid one is as written, less punctuation.
    - &origin_tax_number_raw
      name: origin_tax_number_raw
      data_type: string
      description: The origin owner's tax number as written.
    - &origin_farmer
      name: origin_farmer
      data_type: string
      description: The name of the origin's owner.
    - &origin_name
      name: origin_name
      data_type: string
      description: The name of the origin establishment.
    - &origin_city
      name: origin_city
      data_type: string
      description: The origin's municipality as the permit spells it, in upper case with no accents.
    - &origin_state
      name: origin_state
      data_type: string
      description: The origin's state as two letters, else the issuing state.
    - &origin_geocode
      name: origin_geocode
      data_type: string
      description: >
        IBGE's 7-digit code of the origin's municipality. Null when it is ambiguous or unknown.
    - &origin_geocode_method
      name: origin_geocode_method
      data_type: string
      description: How the origin's code was found (stated, exact, alias or fuzzy).
    - &origin_code
      name: origin_code
      data_type: string
      description: The origin establishment's code.
    - &origin_type
      name: origin_type
      data_type: string
      description: The kind of establishment at the origin.
    - &origin_car_code
      name: origin_car_code
      data_type: string
      description: >
        The origin's number in the rural environmental registry (CAR), as `PA-1504208-` and 32
        characters. One of another form is as written. Only some states' exports give it.
    - &destination_tax_number
      name: destination_tax_number
      data_type: string
      description: >
        The destination owner's CPF (11 digits) or CNPJ (14 characters), with lost zeros restored. A
        masked or invalid one is as written, less punctuation.
    - &destination_tax_number_raw
      name: destination_tax_number_raw
      data_type: string
      description: The destination owner's tax number as written.
    - &destination_farmer
      name: destination_farmer
      data_type: string
      description: The name of the destination's owner.
    - &destination_name
      name: destination_name
      data_type: string
      description: The name of the destination establishment.
    - &destination_city
      name: destination_city
      data_type: string
      description: >
        The destination's municipality as the permit spells it, in upper case with no accents.
    - &destination_state
      name: destination_state
      data_type: string
      description: The destination's state as two letters.
    - &destination_geocode
      name: destination_geocode
      data_type: string
      description: >
        IBGE's 7-digit code of the destination's municipality. Null when it is ambiguous or unknown.
    - &destination_geocode_method
      name: destination_geocode_method
      data_type: string
      description: How the destination's code was found (stated, exact, alias or fuzzy).
    - &destination_code
      name: destination_code
      data_type: string
      description: >
        The destination establishment's code. In 2023 and 2025_02 it is as written, and may be a
        type.
    - &destination_type
      name: destination_type
      data_type: string
      description: The kind of establishment at the destination.
    - &destination_car_code
      name: destination_car_code
      data_type: string
      description: >
        The destination's number in the rural environmental registry (CAR), as `PA-1504208-` and 32
        characters. One of another form is as written. Only some states' exports give it.
    - &movement_kind
      name: movement_kind
      data_type: string
      description: >
        slaughter, export, gathering (an auction or a fair), return, or farm for any other movement.
        From the seed `gta_purposes`, else from the destination's type. Never null.
    - &final_movement
      name: final_movement
      data_type: bool
      description: Whether the animals went to slaughter.
    - &gta_source
      name: gta_source
      data_type: string
      description: Where the permit first appeared. In a clean table, the label of that source.
    - &row_source
      name: row_source
      data_type: string
      description: The source that this row was taken from (historical, or a vintage).
    - &source_file
      name: source_file
      data_type: string
      description: The file that this row was taken from, relative to the download's root.
    - &permits
      name: permits
      data_type: int64
      description: How many permits.
    - &head
      name: head
      data_type: int64
      description: How many animals.
    - &head_to_slaughter
      name: head_to_slaughter
      data_type: int64
      description: How many of them went to slaughter.
    - &stratum_number
      name: stratum_number
      data_type: int64
      description: The stratum's place in the permit, from 1.
    - &description
      name: description
      data_type: string
      description: The canonical label, as `BOVINO MACHO 13 A 24 MESES`; an unknown one as written.
    - &sex
      name: sex
      data_type: string
      description: MALE, FEMALE or null.
    - &lower_age
      name: lower_age
      data_type: int64
      description: The lowest age, in months.
    - &upper_age
      name: upper_age
      data_type: int64
      description: The highest age, in months. Null when there is none.
    - &amount_sent
      name: amount_sent
      data_type: int64
      description: How many animals the stratum has.
    - &section
      name: section
      data_type: string
      description: What is being counted. docs/reference/tables.md lists the sections.
    - &subject
      name: subject
      data_type: string
      description: The source, column or value that the row is about.
    - &detail
      name: detail
      data_type: string
      description: Which figure, or which value was not understood.
    - &amount
      name: amount
      data_type: int64
      description: The count.

  - &parsed
    description: >
      One row per distinct record of a source, with its id and its fields as text. A working table;
      the clean table's tests cover its key.
    data_tests: [dates_are_day_first]
    columns:
      - name: id
        description: The permit's id. Null when the record is rejected.
      - name: copies
        description: How many identical records there were.
      - name: reject_reason
        description: Why the record has no id.

  - &places
    description: >
      One row per place as the permits write it, with its municipality. A working table.
    data_tests:
      - unique_key:
          arguments:
            columns: [written_city, written_state, written_codes]
    columns:
      - name: written_city
        description: The municipality as written.
      - name: written_state
        description: The state as written.
      - name: written_codes
        description: The municipality codes that the record states.
      - name: city
        description: The clean name.
      - name: state
        description: The state as two letters.
      - name: geocode
        description: IBGE's code.
      - name: geocode_method
        description: How the code was found.

  - &strata
    description: >
      One row per distinct text of a permit's animals and label in it. A working table.
    data_tests:
      - unique_key:
          arguments:
            columns: [animals_text, stratum_number]
    columns:
      - name: animals_text
        description: The field as written.
      - *stratum_number
      - *description
      - *sex
      - *lower_age
      - *upper_age
      - *amount_sent
      - name: impossible_amount
        description: The count as written, when it is negative or too large.
      - name: is_known
        description: Whether every word of the label was understood.

  - &clean
    description: >
      One source's permits, parsed and geocoded, one row per id. Among copies that differ, the
      newest file's wins, the others fill its gaps, and a cancellation in any of them holds.
    columns:
      - <<: *id
        data_tests: [unique, not_null]
      - *transport_date
      - *transport_year
      - *info_status
      - *raw_status
      - *species
      - *species_purpose
      - *animals
      - *num_animals
      - *origin_tax_number
      - *origin_tax_number_raw
      - *origin_farmer
      - *origin_name
      - *origin_city
      - *origin_state
      - *origin_geocode
      - *origin_geocode_method
      - *origin_code
      - *origin_type
      - *origin_car_code
      - *destination_tax_number
      - *destination_tax_number_raw
      - *destination_farmer
      - *destination_name
      - *destination_city
      - *destination_state
      - *destination_geocode
      - *destination_geocode_method
      - *destination_code
      - *destination_type
      - *destination_car_code
      - *movement_kind
      - *final_movement
      - *gta_source
      - *row_source
      - *source_file

  - &rejected
    description: >
      One row per distinct record that has no id, kept whole. The clean table is tested to account
      for them.
    data_tests:
      - unique_key:
          arguments:
            columns: [source_file, record]
    columns:
      - name: reason
        description: Why it has no id.
      - *source_file
      - name: copies
        description: How many identical records there were.
      - name: record
        description: The record, as JSON text.

  - &copies
    description: >
      The records whose number another has too, typed: one row per permit and copy, with the clean
      table's columns. A working table.
    data_tests:
      - unique_key:
          arguments:
            columns: [id, precedence]
    columns:
      - *id
      - &permit_number
        name: permit_number
        description: The id without any suffix from `~` on.
      - &precedence
        name: precedence
        description: The copy's place among the permit's, from 1 for the one that gave its row.
      - name: records
        description: How many records make the copy; more than one when each is a stratum.

  - &losing
    description: >
      One row per copy in a source that says something other than the permit's clean row, whole,
      with what differs.
    data_tests:
      - unique_key:
          arguments:
            columns: [id, precedence]
    columns:
      - *precedence
      - &differs_in
        name: differs_in
        description: The columns in which this copy has a value that the kept row does not.
      - *id
      - *transport_date
      - *transport_year
      - *info_status
      - *raw_status
      - *species
      - *species_purpose
      - *animals
      - *num_animals
      - *origin_tax_number
      - *origin_tax_number_raw
      - *origin_farmer
      - *origin_name
      - *origin_city
      - *origin_state
      - *origin_geocode
      - *origin_geocode_method
      - *origin_code
      - *origin_type
      - *origin_car_code
      - *destination_tax_number
      - *destination_tax_number_raw
      - *destination_farmer
      - *destination_name
      - *destination_city
      - *destination_state
      - *destination_geocode
      - *destination_geocode_method
      - *destination_code
      - *destination_type
      - *destination_car_code
      - *movement_kind
      - *final_movement
      - *gta_source
      - *row_source
      - *source_file

  - &suspect
    description: >
      One row per permit number, value and file, for each date or count that was left unknown, and
      each total that is far from its strata.
    data_tests:
      - unique_key:
          arguments:
            columns: [permit_number, column_name, written, reason, source_file]
      - values_are_possible
    columns:
      - *permit_number
      - name: column_name
        description: transport_date, num_animals or animals.
      - name: written
        description: The value. For a total far from its strata, the total and their sum.
      - name: reason
        description: >
          `after the file was made`, `not a date`, `negative`, `too many`, `not a count` or
          `far from its strata`.
      - *source_file

  - &changed_ids
    description: >
      One row per source and clean id that the vintage changes, because the sources use one number
      for different permits. A working table.
    data_tests:
      - unique_key:
          arguments:
            columns: [row_source, source_id]
    columns:
      - *row_source
      - &source_id
        name: source_id
        description: The permit's id in its source's clean table.
      - *id

  - &superseded
    description: >
      One row per permit and source whose clean row says something other than the vintage's row,
      whole, with what differs. A view, so its key is tested on a thousandth of the ids.
    config:
      materialized: view
    data_tests:
      - unique_key:
          arguments:
            columns: [id, row_source]
          config:
            where: source_id like '%777'
    columns:
      - *source_id
      - *differs_in
      - *id
      - *transport_date
      - *transport_year
      - *info_status
      - *raw_status
      - *species
      - *species_purpose
      - *animals
      - *num_animals
      - *origin_tax_number
      - *origin_tax_number_raw
      - *origin_farmer
      - *origin_name
      - *origin_city
      - *origin_state
      - *origin_geocode
      - *origin_geocode_method
      - *origin_code
      - *origin_type
      - *origin_car_code
      - *destination_tax_number
      - *destination_tax_number_raw
      - *destination_farmer
      - *destination_name
      - *destination_city
      - *destination_state
      - *destination_geocode
      - *destination_geocode_method
      - *destination_code
      - *destination_type
      - *destination_car_code
      - *movement_kind
      - *final_movement
      - *gta_source
      - *row_source
      - *source_file

  - &source_quality
    description: >
      What became of one source's records, one row per section and detail. The vintages' quality
      tables include it.
    data_tests:
      - unique_key:
          arguments:
            columns: [section, detail]
      - few_copies_disagree
    columns:
      - *section
      - *subject
      - *detail
      - *amount

  - &consolidated
    description: >
      A vintage's permits, one row per id, taken whole from the first source that has it.
    config:
      contract: {enforced: true}
    data_tests: [geocodes_exist]
    columns:
      - <<: *id
        data_tests: [unique, not_null]
      - *transport_date
      - *transport_year
      - *info_status
      - *raw_status
      - *species
      - *species_purpose
      - *animals
      - *num_animals
      - *origin_tax_number
      - *origin_tax_number_raw
      - *origin_farmer
      - *origin_name
      - *origin_city
      - *origin_state
      - *origin_geocode
      - *origin_geocode_method
      - *origin_code
      - *origin_type
      - *origin_car_code
      - *destination_tax_number
      - *destination_tax_number_raw
      - *destination_farmer
      - *destination_name
      - *destination_city
      - *destination_state
      - *destination_geocode
      - *destination_geocode_method
      - *destination_code
      - *destination_type
      - *destination_car_code
      - *movement_kind
      - *final_movement
      - *gta_source
      - *row_source
      - *source_file
      - &backfilled
        name: backfilled
        data_type: "{{ 'array<string>' if target.type == 'bigquery' else 'string[]' }}"
        description: What was filled in and from which source, as `origin_name:historical`.

  - &animal_movements
    description: >
      One row per permit and stratum, without cancelled and pending permits. A permit that lists no
      strata has no row. A view, so its key is tested on a thousandth of the ids.
    data_tests:
      - unique_key:
          arguments:
            columns: [id, stratum_number]
          config:
            where: id like '%777'
    config:
      materialized: view
      contract: {enforced: true}
    columns:
      - *id
      - *stratum_number
      - *transport_date
      - *transport_year
      - *species
      - *species_purpose
      - *description
      - *sex
      - *lower_age
      - *upper_age
      - *amount_sent
      - *origin_tax_number
      - *origin_state
      - *origin_geocode
      - *destination_tax_number
      - *destination_state
      - *destination_geocode
      - *final_movement

  - &tier1_suppliers
    description: >
      Animals sent straight to slaughter, one row per slaughterhouse, supplier (each a tax number,
      else an establishment code, in a municipality), species and year. Cancelled and pending
      permits are left out.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns:
              - slaughterhouse_tax_number
              - slaughterhouse_code
              - slaughterhouse_geocode
              - supplier_tax_number
              - supplier_code
              - supplier_geocode
              - species
              - transport_year
    columns:
      - name: slaughterhouse_tax_number
        data_type: string
        description: >
          The slaughterhouse's tax number. Permits with neither it nor a code share their rows.
      - name: slaughterhouse_geocode
        data_type: string
        description: The slaughterhouse's municipality.
      - name: slaughterhouse_name
        data_type: string
        description: >
          The name of the slaughterhouse's owner; the first in the alphabet when the permits differ.
      - name: supplier_tax_number
        data_type: string
        description: >
          The supplier's tax number. Permits with neither it nor a code share their rows.
      - name: supplier_geocode
        data_type: string
        description: The supplier's municipality.
      - name: supplier_name
        data_type: string
        description: >
          The name of the supplier's owner; the first in the alphabet when the permits differ.
      - *species
      - *transport_year
      - *head
      - *permits
      - name: slaughterhouse_code
        data_type: string
        description: The slaughterhouse's establishment code, where it has no whole tax number.
      - name: supplier_code
        data_type: string
        description: The supplier's establishment code, where it has no whole tax number.

  - &by_year
    description: >
      Permits and head, one row per year and species, without cancelled and pending permits.
    data_tests:
      - unique_key:
          arguments:
            columns: [transport_year, species]
    columns: [*transport_year, *species, *permits, *head, *head_to_slaughter]

  - &by_state
    description: >
      Permits and head, one row per state of origin and species, without cancelled and pending
      permits.
    data_tests:
      - unique_key:
          arguments:
            columns: [origin_state, species]
    columns: [*origin_state, *species, *permits, *head, *head_to_slaughter]

  - &by_purpose
    description: >
      Permits and head, one row per purpose and species, without cancelled and pending permits.
    data_tests:
      - unique_key:
          arguments:
            columns: [species_purpose, species]
    columns: [*species_purpose, *species, *permits, *head, *head_to_slaughter]

  - &by_source
    description: >
      Permits and head, one row per source of first appearance and species, without cancelled and
      pending permits.
    data_tests:
      - unique_key:
          arguments:
            columns: [gta_source, species]
    columns: [*gta_source, *species, *permits, *head, *head_to_slaughter]

  - &quality
    description: >
      How far a vintage can be trusted, one row per section, subject and detail.
    data_tests:
      - unique_key:
          arguments:
            columns: [section, subject, detail]
      - has_a_row_per_id_in_its_sources
      - every_source_was_landed_whole
      - older_downloads_supply_at_most_5_percent
      - downloads_share_ids_with_historical
    columns:
      - *section
      - *subject
      - *detail
      - *amount
      - name: share
        description: The count as a share of the vintage's rows, where it counts rows.

models:
  - {<<: *parsed, name: parsed_gtas_historical}
  - {<<: *places, name: gta_places_historical}
  - {<<: *strata, name: gta_strata_historical}
  - {<<: *copies, name: gta_copies_historical}
  - {<<: *rejected, name: rejected_gtas_historical}
  - {<<: *losing, name: losing_copies_historical}
  - {<<: *suspect, name: suspect_values_historical}
  - {<<: *source_quality, name: source_quality_historical}
  - <<: *clean
    name: clean_gtas_historical
    data_tests:
      - records_are_accounted_for:
          name: records_are_accounted_for_historical
          arguments:
            raw: source('gta', 'gtas_historical')
            parsed: ref('parsed_gtas_historical')
  - name: gtas_consolidated
    description: Another name for `gtas_consolidated_2023`, one row per id.
    data_tests:
      - unique_key:
          arguments:
            columns: [id]
          config:
            where: id like '%777'
    config:
      materialized: view
    columns:
      - *id
      - *transport_date
      - *transport_year
      - *info_status
      - *raw_status
      - *species
      - *species_purpose
      - *animals
      - *num_animals
      - *origin_tax_number
      - *origin_tax_number_raw
      - *origin_farmer
      - *origin_name
      - *origin_city
      - *origin_state
      - *origin_geocode
      - *origin_geocode_method
      - *origin_code
      - *origin_type
      - *origin_car_code
      - *destination_tax_number
      - *destination_tax_number_raw
      - *destination_farmer
      - *destination_name
      - *destination_city
      - *destination_state
      - *destination_geocode
      - *destination_geocode_method
      - *destination_code
      - *destination_type
      - *destination_car_code
      - *movement_kind
      - *final_movement
      - *gta_source
      - *row_source
      - *source_file
      - *backfilled

  # Vintage 2023
  - {<<: *parsed, name: parsed_gtas_2023}
  - {<<: *places, name: gta_places_2023}
  - {<<: *strata, name: gta_strata_2023}
  - {<<: *copies, name: gta_copies_2023}
  - {<<: *rejected, name: rejected_gtas_2023}
  - {<<: *losing, name: losing_copies_2023}
  - {<<: *suspect, name: suspect_values_2023}
  - {<<: *source_quality, name: source_quality_2023}
  - <<: *clean
    name: clean_gtas_2023
    data_tests:
      - records_are_accounted_for:
          name: records_are_accounted_for_2023
          arguments:
            raw: source('gta', 'gtas_2023')
            parsed: ref('parsed_gtas_2023')
  - {<<: *changed_ids, name: gta_changed_ids_2023}
  - {<<: *consolidated, name: gtas_consolidated_2023}
  - {<<: *superseded, name: superseded_gtas_2023}
  - {<<: *animal_movements, name: animal_movements_2023}
  - {<<: *tier1_suppliers, name: tier1_suppliers_2023}
  - {<<: *by_year, name: gta_summary_by_year_2023}
  - {<<: *by_state, name: gta_summary_by_state_2023}
  - {<<: *by_purpose, name: gta_summary_by_purpose_2023}
  - {<<: *by_source, name: gta_summary_by_source_2023}
  - {<<: *quality, name: gta_quality_2023}

  # Vintage 2025_02
  - {<<: *parsed, name: parsed_gtas_2025_02}
  - {<<: *places, name: gta_places_2025_02}
  - {<<: *strata, name: gta_strata_2025_02}
  - {<<: *copies, name: gta_copies_2025_02}
  - {<<: *rejected, name: rejected_gtas_2025_02}
  - {<<: *losing, name: losing_copies_2025_02}
  - {<<: *suspect, name: suspect_values_2025_02}
  - {<<: *source_quality, name: source_quality_2025_02}
  - <<: *clean
    name: clean_gtas_2025_02
    data_tests:
      - records_are_accounted_for:
          name: records_are_accounted_for_2025_02
          arguments:
            raw: source('gta', 'gtas_2025_02')
            parsed: ref('parsed_gtas_2025_02')
  - {<<: *changed_ids, name: gta_changed_ids_2025_02}
  - {<<: *consolidated, name: gtas_consolidated_2025_02}
  - {<<: *superseded, name: superseded_gtas_2025_02}
  - {<<: *animal_movements, name: animal_movements_2025_02}
  - {<<: *tier1_suppliers, name: tier1_suppliers_2025_02}
  - {<<: *by_year, name: gta_summary_by_year_2025_02}
  - {<<: *by_state, name: gta_summary_by_state_2025_02}
  - {<<: *by_purpose, name: gta_summary_by_purpose_2025_02}
  - {<<: *by_source, name: gta_summary_by_source_2025_02}
  - {<<: *quality, name: gta_quality_2025_02}

  # Vintage 2026_09
  - {<<: *parsed, name: parsed_gtas_2026_09}
  - {<<: *places, name: gta_places_2026_09}
  - {<<: *strata, name: gta_strata_2026_09}
  - {<<: *copies, name: gta_copies_2026_09}
  - {<<: *rejected, name: rejected_gtas_2026_09}
  - {<<: *losing, name: losing_copies_2026_09}
  - {<<: *suspect, name: suspect_values_2026_09}
  - {<<: *source_quality, name: source_quality_2026_09}
  - <<: *clean
    name: clean_gtas_2026_09
    data_tests:
      - records_are_accounted_for:
          name: records_are_accounted_for_2026_09
          arguments:
            raw: source('gta', 'gtas_2026_09')
            parsed: ref('parsed_gtas_2026_09')
  - {<<: *changed_ids, name: gta_changed_ids_2026_09}
  - {<<: *consolidated, name: gtas_consolidated_2026_09}
  - {<<: *superseded, name: superseded_gtas_2026_09}
  - {<<: *animal_movements, name: animal_movements_2026_09}
  - {<<: *tier1_suppliers, name: tier1_suppliers_2026_09}
  - {<<: *by_year, name: gta_summary_by_year_2026_09}
  - {<<: *by_state, name: gta_summary_by_state_2026_09}
  - {<<: *by_purpose, name: gta_summary_by_purpose_2026_09}
  - {<<: *by_source, name: gta_summary_by_source_2026_09}
  - {<<: *quality, name: gta_quality_2026_09}
