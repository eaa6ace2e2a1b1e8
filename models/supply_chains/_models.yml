anchors:
  - &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - columns:
    - &plant_id
      name: plant_id
      data_type: string
      description: The plant's `holding_id`.
    - &plant_tax_number
      name: plant_tax_number
      data_type: string
      description: The plant's CNPJ, or its owner's CPF.
    - &plant_name
      name: plant_name
      data_type: string
      description: The plant's name, else its owner's.
    - &species
      name: species
      data_type: string
      description: The species, in the singular, as `BOVINO`.
    - &year
      name: year
      data_type: int64
      description: The year of the permit to slaughter or export. Null when that permit has no date.
    - &tier
      name: tier
      data_type: int64
      description: >
        1 for a direct supplier, 2 for a supplier of a direct supplier. A gathering is no tier.
    - &supplier_id
      name: supplier_id
      data_type: string
      description: >
        The supplier's `holding_id`. Null when the permits give an owner but not which farm.
    - &tax_number
      name: tax_number
      data_type: string
      description: The owner's CPF or CNPJ. Null when the permits give only an establishment code.
    - &farmer
      name: farmer
      data_type: string
      description: The owner's name, as most permits spell it.
    - &name
      name: name
      data_type: string
      description: The establishment's name, as most permits spell it.
    - &geocode
      name: geocode
      data_type: string
      description: The IBGE code of the municipality.
    - &city
      name: city
      data_type: string
      description: The municipality's name.
    - &state
      name: state
      data_type: string
      description: The municipality's state.
    - &head
      name: head
      data_type: *float
      description: >
        Head attributed to the plant: a count for what was delivered, less what was sent back, and
        an estimate for all else. Null when none of the supplier's permits has a count.
    - &permit_head
      name: permit_head
      data_type: int64
      description: All the head on the supplier's permits, wherever the animals went later.
    - &permit_id
      name: permit_id
      data_type: string
      description: The permit's `id` in the consolidated table.
    - &transport_date
      name: transport_date
      data_type: date
      description: The day the permit was issued.
    - &row_source
      name: row_source
      data_type: string
      description: The source that the permit's row came from.
    - &source_file
      name: source_file
      data_type: string
      description: The file that the permit's row came from.

models:
  - name: holdings
    description: >
      Farms, gatherings, plants and ports, one row each: one owner in one municipality with one
      establishment code, else one name; or a code alone, where permits name no owner. An end of a permit that says too little to identify one has no row, and is
      counted in `gaps`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [holding_id]
    columns:
      - name: holding_id
        data_type: string
        description: A hash of the owner, municipality and code or name. It is no way to hide a CPF.
      - name: identified_by
        data_type: string
        description: >
          `code`, `name`, or `cnpj` for a company's plant with no code.
      - *tax_number
      - name: tax_number_kind
        data_type: string
        description: >
          `cpf`, `cnpj`, `masked_cpf`, `masked_cnpj`, or `other` when it is not valid.
      - name: cnpj_root
        data_type: string
        description: The first 8 characters of a CNPJ, and the key of `companies.companies`.
      - *farmer
      - *name
      - &code
        name: code
        data_type: string
        description: The establishment's code, as most permits write it.
      - *geocode
      - *city
      - *state
      - name: is_plant
        data_type: bool
        description: Whether chains end here, in slaughter or in live export.
      - name: kind
        data_type: string
        description: >
          `plant`, `port`, `gathering` (an auction or a fair) or `farm`.
      - name: site_id
        data_type: string
        description: The same for all the owners who use one establishment code.
      - name: first_movement_on
        data_type: date
        description: The day of its first permit.
      - name: last_movement_on
        data_type: date
        description: The day of its last permit.
      - name: permits
        data_type: int64
        description: How many ends of permits name it, leaving out cancelled and pending permits.
      - name: sif_number
        data_type: string
        description: A plant's number in the federal inspection register, when exactly one fits.
      - name: sif_source
        data_type: string
        description: >
          `register` when the register has that number for this company, else `permits`.
      - name: company_name
        data_type: string
        description: The company's name in the CNPJ registry, else in the SIF register.

  - name: movements
    description: >
      The edges of every chain, one row per permit. Cancelled and pending permits, and those within
      one holding, are left out.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [permit_id]
    columns:
      - *permit_id
      - *transport_date
      - name: transport_year
        data_type: int64
        description: The permit's year.
      - *species
      - name: head
        data_type: int64
        description: The head on the permit; null when it gives none.
      - name: final_movement
        data_type: bool
        description: Whether the animals went to slaughter.
      - name: movement_kind
        data_type: string
        description: >
          `slaughter`, `export`, `gathering`, `return` or `farm`, by the permit's purpose.
      - name: ends_chain
        data_type: bool
        description: Whether the animals went to slaughter, or to the port for export.
      - name: returned_head
        data_type: *float
        description: >
          The head that a plant, port or gathering sent back to this origin. On the permit that
          returns them, the head that were matched to such deliveries.
      - name: origin_car_code
        data_type: string
        description: The origin's code in the rural environmental register, if the permit gives it.
      - name: destination_car_code
        data_type: string
        description: The destination's code in that register, if the permit gives it.
      - name: origin_holding_id
        data_type: string
        description: Where the animals left. Null when that end cannot be identified.
      - name: destination_holding_id
        data_type: string
        description: Where they arrived. Null when that end cannot be identified.
      - *row_source
      - *source_file
      - name: origin_key
        data_type: int64
        description: The origin's row in `parties`. It may change with each build.
      - name: destination_key
        data_type: int64
        description: The destination's row in `parties`. It may change with each build.
      - name: movement_key
        data_type: int64
        description: Sorts movements by day, then permit id. It may change with each build.

  - name: suppliers
    description: >
      Who supplied each plant, one row per plant, species, year, tier and supplier. Gatherings have
      no row, nor have origins with neither a usable tax number nor a code. The same animals show in
      both tiers, so do not add the tiers up. A view, quick when filtered by plant or to tier 1; its
      key is tested on one plant in 256.
    config:
      materialized: view
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, species, year, tier, supplier_id, tax_number, farmer, geocode]
          config:
            where: plant_id like '77%'
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *tier
      - *supplier_id
      - *tax_number
      - *farmer
      - *name
      - *geocode
      - *code
      - *head
      - name: head_at_most
        data_type: int64
        description: >
          No more of the supplier's animals than this can have reached the plant in this tier and
          year. Null when no count limits it.
      - name: is_possible_only
        data_type: bool
        description: Whether it made no delivery itself, and the estimate is under half a head or unknown.
      - name: through_gathering
        data_type: bool
        description: Whether a possible route passes through an auction, a fair or another plant's pens.
      - name: changes_owner
        data_type: bool
        description: Whether on a possible route animals reach a code under one owner and leave under another.
      - *permit_head
      - name: permits
        data_type: int64
        description: How many permits the supplier sent these animals on.

  - name: supply_sheds
    description: >
      Where each plant's animals came from, one row per plant, species, year and municipality.
      Origins with no known municipality share the row where `geocode` is null. A view, quick when
      filtered by plant; its key is tested on one plant in 256.
    config:
      materialized: view
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, species, year, geocode]
          config:
            where: plant_id like '77%'
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *geocode
      - *city
      - *state
      - name: direct_head
        data_type: *float
        description: Head sent to the plant from this municipality.
      - name: indirect_head
        data_type: *float
        description: Head attributed to tier 2 in this municipality.
      - name: direct_share
        data_type: *float
        description: This row's part of the plant's direct head.
      - name: share_with_indirect
        data_type: *float
        description: This row's part of the plant's direct and indirect head together.
      - name: distance_km
        data_type: *float
        description: The straight line between the centres of this municipality and the plant's.

  - name: gaps
    description: >
      Permits that are left out, say too little or break a chain, one row per plant, species, year and kind of gap.
      A permit may have several gaps.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, species, year, gap]
    columns:
      - name: plant_id
        data_type: string
        description: >
          The plant or port that the permits went to. Null for all other permits, and for those left out.
      - *species
      - name: year
        data_type: int64
        description: The permits' year.
      - name: gap
        data_type: string
        description: What is missing, or why the permits are left out.
      - name: permits
        data_type: int64
        description: How many permits have this gap.
      - name: head
        data_type: int64
        description: The head that the gap concerns.

  - name: method
    description: >
      One row: the settings that the tables were built with, and the queries that `porteira trace`
      runs, compiled from the macros that build the tables. In each, `{input}` stands for a table.
    data_tests:
      - unique_key:
          arguments:
            columns: [vintage]
    columns:
      - name: vintage
        description: The vintage that the permits come from.
      - name: window_days
        description: How long after an arrival a departure still counts as linked to it.
      - name: pass_through_days
        description: The longest stay that makes a pass-through.
      - name: gathering_days
        description: The longest stay at an auction or a fair.
      - name: age_tolerance_months
        description: How far declared ages may be off.
      - name: first_tier_query
        description: The lots of every plant's first tier.
      - name: next_tier_query
        description: The lots of the tier behind given ones.
      - name: movements_query
        description: The movements of given lots.
      - name: next_tier_by_plant_query
        description: As `next_tier_query`, with plants and years kept apart.
      - name: movements_by_plant_query
        description: As `movements_query`, with plants and years kept apart.
      - name: origins_query
        description: The origins in given tiers.
      - name: suppliers_query
        description: The names and places of given origins.
