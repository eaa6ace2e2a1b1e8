anchors:
  - &contract {enforced: true}
  - &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - &load_version {name: load_version, data_type: string, description: The vintage of permits that the ties are for.}
  - &car_code {name: car_code, data_type: string, description: The key of a Property.}
  - &rule_id {name: rule_id, data_type: string, description: "The key of a LandRule: its protocol and criterion."}

models:
  - name: graph_properties
    description: One row per CAR property that a holding is tied to.
    config:
      contract: *contract
      meta:
        neo4j: {node: Property, key: car_code}
    data_tests:
      - unique_key:
          arguments: {columns: [car_code]}
    columns:
      - *car_code
      - {name: is_mapped, data_type: boolean, description: "Whether its shape is loaded. If not, nothing was checked."}
      - {name: hectares, data_type: *float, description: Measured on its shape.}
      - {name: status, data_type: string, description: Its status in the registry.}
      - {name: longitude, data_type: *float, description: Of a point inside it.}
      - {name: latitude, data_type: *float, description: Of that point.}
      - {name: unchecked_layers, data_type: string, description: "The layers that do not cover it, between spaces."}
      - *load_version

  - name: graph_lies_on
    description: One row per holding and property that it is tied to.
    config:
      contract: *contract
      meta:
        neo4j:
          edge: LIES_ON
          from: {node: Holding, key: holding_id}
          to: {node: Property, key: car_code}
    data_tests:
      - unique_key:
          arguments: {columns: [holding_id, car_code]}
    columns:
      - {name: holding_id, data_type: string, description: The key of a Holding.}
      - *car_code
      - {name: method, data_type: string, description: What the tie rests on.}
      - {name: is_candidate, data_type: boolean, description: Whether it is one of several that fit.}
      - *load_version

  - name: graph_land_rules
    description: One row per protocol and criterion.
    config:
      contract: *contract
      meta:
        neo4j: {node: LandRule, key: rule_id}
    data_tests:
      - unique_key:
          arguments: {columns: [rule_id]}
    columns:
      - *rule_id
      - {name: protocol, data_type: string, description: As in `geo.findings`.}
      - {name: criterion, data_type: string, description: As in `geo.findings`.}
      - {name: cut_off, data_type: date, description: Clearing after this day counts.}
      - {name: first_tier, data_type: int64, description: The first tier that it is for.}
      - {name: last_tier, data_type: int64, description: The last; null for no limit.}
      - {name: unconfirmed, data_type: string, description: Its parameters that no text confirms.}
      - *load_version

  - name: graph_falls_under
    description: One row per finding on a property that a holding is tied to.
    config:
      contract: *contract
      meta:
        neo4j:
          edge: FALLS_UNDER
          from: {node: Property, key: car_code}
          to: {node: LandRule, key: rule_id}
          key: [layer, feature_id]
    data_tests:
      - unique_key:
          arguments: {columns: [car_code, rule_id, layer, feature_id]}
    columns:
      - *car_code
      - *rule_id
      - {name: layer, data_type: string, description: The source.}
      - {name: feature_id, data_type: string, description: Its feature.}
      - {name: feature_name, data_type: string, description: The name of protected land.}
      - {name: result, data_type: string, description: "`flagged`, `uncertain` or `noted`."}
      - {name: reason, data_type: string, description: As in `geo.findings`.}
      - {name: year, data_type: int64, description: The year of the clearing or of the sales.}
      - {name: hectares, data_type: *float, description: Safe to add within one rule and layer.}
      - {name: earliest_on, data_type: date, description: It counts for no movement before this day.}
      - {name: latest_on, data_type: date, description: It had surely happened by this day.}
      - {name: ended_on, data_type: date, description: It counts for no movement from this day on.}
      - {name: authorisations, data_type: string, description: Clearing permits that may cover it.}
      - *load_version
