models:
  - name: geo_properties
    description: Rural properties in the CAR, as last loaded. One row per `car_code`.
    columns:
      - {name: car_code, description: The federal code., data_tests: [unique]}
      - {name: state, description: The letters in the code.}
      - {name: geocode, description: The IBGE code of the municipality in the code.}
      - {name: hectares, description: "Measured on the ellipsoid. Properties overlap, so never add these up."}
      - {name: stated_hectares, description: What the register says.}
      - {name: status, description: "`active`, `pending`, `suspended` or `cancelled` on `loaded_on`. Null when the file does not say."}
      - {name: property_type, description: "`IRU` a property, `AST` a settlement, `PCT` a traditional community."}
      - {name: review_stage, description: "How far the state's review has come, as published."}
      - {name: registered_on, description: When it entered the federal register.}
      - {name: updated_on, description: When it last changed there. Some states do not say.}
      - {name: longitude, description: Of a point in the property.}
      - {name: latitude, description: Of that point.}
      - &west {name: west, description: The least longitude.}
      - &south {name: south, description: The least latitude.}
      - &east {name: east, description: The greatest longitude.}
      - &north {name: north, description: The greatest latitude.}
      - &was_repaired {name: was_repaired, description: Whether the published shape was invalid.}
      - {name: shape_fault, description: "Why it has no shape, and so is checked against nothing."}
      - &loaded_on {name: loaded_on, description: The date of the file.}
      - &shape {name: shape, description: "Valid polygons in longitude and latitude: WKB on DuckDB, GEOGRAPHY on BigQuery."}

  - name: geo_features
    description: Clearings, protected and public land, and embargoes. One row per `layer` and `feature_id`.
    data_tests:
      - unique: {name: geo_features_are_unique, arguments: {column_name: "layer || ' ' || feature_id"}}
    columns:
      - &layer {name: layer, description: The source's name.}
      - &feature_id {name: feature_id, description: "The publisher's id, with `~2` and so on when it repeats. A hash when there is none."}
      - &feature_name {name: feature_name, description: The name of protected or public land.}
      - &entry_key {name: entry_key, description: An embargo's row in `lists.entry_history`.}
      - &kind {name: kind, description: "`clearing`, `degradation`, `protected`, `public_forest` or `embargo`."}
      - &category
        name: category
        description: >
          For PRODES `yearly`, `residual` or `accumulated`; for an embargo `deforestation` or `other`.
          Otherwise the publisher's class or category.
      - &phase {name: phase, description: "How far a land's recognition has come, or a conservation unit's group."}
      - &biome {name: biome, description: "`amazon`, `cerrado`, `pantanal`, `caatinga`, `atlantic_forest` or `pampa`. Null when the file does not say."}
      - &year {name: year, description: "The PRODES year, or the year in which an alert was detected."}
      - &earliest_on {name: earliest_on, description: "The first day on which it may have been cleared, protected or embargoed. Null when unknown."}
      - &latest_on {name: latest_on, description: The last such day.}
      - &observed_on {name: observed_on, description: The day of the image or the detection.}
      - &ended_on {name: ended_on, description: When an embargo was lifted or left its list.}
      - {name: precedence, description: "Land under several features counts for the lowest, and then the earliest."}
      - *west
      - *south
      - *east
      - *north
      - *was_repaired
      - &feature_hectares {name: feature_hectares, description: "The feature's whole size: the publisher's figure for a clearing that has one, else measured."}
      - {name: shape_hectares, description: "Its size, measured."}
      - *shape

  - name: geo_overlaps
    description: >
      The land that properties share with features, without slivers. One row per `car_code`, `layer`
      and `feature_id`. No row does not mean checked: see `property_checks`.
    data_tests:
      - unique: {name: geo_overlaps_are_unique, arguments: {column_name: "car_code || layer || ' ' || feature_id"}}
    columns:
      - &car_code {name: car_code, description: The property.}
      - *layer
      - *feature_id
      - name: hectares
        description: >
          The overlap, less what counts for another feature of the layer. Its sum for one property
          and layer is the merged area. It can be 0.
      - {name: overlap_hectares, description: This feature's whole overlap with the property.}
      - {name: share_of_property, description: "`overlap_hectares` over the property's, from 0 to 1."}
      - *feature_name
      - *entry_key
      - *kind
      - *category
      - *phase
      - *biome
      - *year
      - *earliest_on
      - *latest_on
      - *observed_on
      - *ended_on
      - *feature_hectares
      - name: patch_hectares
        description: >
          For a PRODES polygon under `clearing_patch_hectares`, its size with those of its year that
          touch it, and those that touch them, until that is reached. Else `feature_hectares`.
      - *shape

  - name: geo_coverage
    description: What is loaded. One row per `layer` and `loaded_area`.
    columns:
      - *layer
      - {name: loaded_area, description: "The area, or `file-` and a hash for a file of no stated area."}
      - {name: area, description: "`BR`, a state, a municipality's code, or `unstated` for such a file."}
      - {name: source_file, description: The first of its files.}
      - *loaded_on
      - *west
      - *south
      - *east
      - *north
      - {name: features, description: Its usable rows.}
      - {name: repaired, description: Those whose shape was invalid.}
      - {name: rejected, description: Its rows with no usable shape or with unreadable fields.}
      - &covers_from {name: covers_from, description: "In a layer of clearing, the first day that it speaks for."}
      - &covers_until {name: covers_until, description: The last such day.}
      - {name: state, description: The state of the area.}
      - {name: geocode, description: "The municipality, when the area is one."}

  - name: geo_property_checks
    description: What each layer, loaded or not, says of each property. One row per `car_code` and `layer`.
    columns:
      - *car_code
      - *layer
      - {name: status, description: "`overlap`, `no overlap` or `not checked`."}
      - {name: is_covered, description: "Whether the loaded files speak for the property. If not, it may have more overlaps."}
      - {name: hectares, description: The merged overlap. Null when not checked.}
      - {name: features, description: How many features it overlaps.}
      - *covers_from
      - *covers_until

  - name: geo_clearing_permits
    description: >
      Authorisations to clear. One row per `permit_number`, `car_code` and holder. One may cover a
      clearing on that property; having none does not make a clearing illegal.
    columns:
      - {name: permit_number, description: The authorisation's number.}
      - *car_code
      - {name: document, description: "The holder's CPF or CNPJ, when whole and valid."}
      - {name: holder_name, description: The holder.}
      - {name: property_name, description: The farm's name.}
      - {name: state, description: The state's letters.}
      - {name: municipality, description: As published.}
      - {name: geocode, description: The municipality in the CAR code.}
      - {name: issued_on, description: When it was issued.}
      - {name: valid_until, description: When it runs out.}
      - {name: status, description: "Today's, as published."}
      - {name: hectares, description: The project's area.}
      - {name: purpose, description: As published.}
      - *biome
      - {name: longitude, description: Of the project's centre.}
      - {name: latitude, description: Of the project's centre.}
