anchors:
  - &contract {enforced: true}
  - &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - &car_code {name: car_code, data_type: string, description: The property's federal CAR code.}

models:
  - name: geo_user_ties
    description: >
      One row per row of your table of ties and farm that it fits. A row that was not used has no
      farm, and says why.
    data_tests:
      - unique_key:
          arguments: {columns: [car_code, tax_number, establishment_code, holding_id]}
    columns:
      - {name: car_code, description: As the registry writes it.}
      - {name: tax_number, description: Without punctuation.}
      - {name: establishment_code, description: As you wrote it.}
      - name: holding_id
        description: The row of `supply_chains.holdings`.
      - {name: matched_on, description: "`establishment_code` or `tax_number`."}
      - {name: is_near, description: "Whether the farm is in the property's municipality, or for a code in its state."}
      - {name: fits_several, description: Whether the tax number fits several farms equally well.}
      - {name: why_unused, description: Null for a row that was used.}

  - name: geo_holding_properties
    description: >
      One row per holding and CAR property that it is tied to, by the best evidence that there is
      for that holding. A holding with no row was not checked.
    config:
      contract: *contract
    data_tests:
      - unique_key:
          arguments: {columns: [holding_id, car_code]}
    columns:
      - {name: holding_id, data_type: string, description: The row of `supply_chains.holdings`.}
      - *car_code
      - {name: method, data_type: string, description: "`permit`, `property_ties`, `sicor`, `clearing_permits` or `ldi`."}
      - {name: candidates, data_type: int64, description: How many properties the holding has here.}
      - {name: is_candidate, data_type: boolean, description: "True when it has several, or the property fits another farm of the owner as well."}
      - {name: is_mapped, data_type: boolean, description: Whether the property's shape is loaded.}

  - name: geo_findings
    description: >
      One row per property, protocol, criterion and feature that meets it. It is a screening, never
      a certificate. A property with no row is clear only of what `geo.property_checks` covers.
    config:
      contract: *contract
    data_tests:
      - unique_key:
          arguments: {columns: [car_code, protocol, criterion, layer, feature_id]}
    columns:
      - *car_code
      - {name: protocol, data_type: string, description: "`boi_na_linha`, `cerrado`, `gtfi` or `eudr`."}
      - {name: criterion, data_type: string, description: As in `geo.rules`.}
      - {name: result, data_type: string, description: "`flagged`, `uncertain`, or `noted` for what the rule lets pass."}
      - {name: reason, data_type: string, description: Why the result is milder than the rule's own.}
      - {name: layer, data_type: string, description: "The source; `car` for the status, `permits` for productivity."}
      - {name: feature_id, data_type: string, description: "The feature in `geo.overlaps`, the status, or the year of the sales."}
      - {name: feature_name, data_type: string, description: The name of protected land.}
      - {name: year, data_type: int64, description: The year of the clearing or of the sales.}
      - {name: hectares, data_type: *float, description: "Safe to add within one property, rule and layer."}
      - {name: overlap_hectares, data_type: *float, description: This feature's whole overlap with the property.}
      - {name: head_per_hectare, data_type: *float, description: "Head sent to slaughter in the year, over the whole property."}
      - {name: cut_off, data_type: date, description: Clearing after this day counts.}
      - {name: earliest_on, data_type: date, description: It counts for no movement before this day.}
      - {name: latest_on, data_type: date, description: "It had surely happened by this day, and is uncertain for a movement before it."}
      - {name: ended_on, data_type: date, description: "It counts for no movement from this day on, as when an embargo was lifted."}
      - {name: authorisations, data_type: string, description: "The property's clearing permits that were valid at the time, between spaces."}
      - {name: first_tier, data_type: int64, description: The first tier of suppliers that the protocol is for.}
      - {name: last_tier, data_type: int64, description: The last; null for no limit.}
      - {name: unconfirmed, data_type: string, description: "The rule's parameters whose evidence in `geo.rules` is not `report`, between spaces."}

  - name: land_criteria
    description: The seed `geo_rules` with one row per protocol and criterion.
  - name: overlap_findings
    description: The findings that rest on an overlap.
  - name: land_queries
    description: One row, with the queries that `trace`, the report, `screen` and the EUDR export run.

exposures:
  - name: land_in_commands
    label: porteira trace, report plant, screen and export eudr
    type: application
    description: What the land says of a chain or a screened row, once CAR properties are loaded.
    owner: {name: Porteira}
    depends_on: [ref('land_queries')]
