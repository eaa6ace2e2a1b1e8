anchors:
  - &contract {enforced: true}
  - &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - &money "{{ 'numeric' if target.type == 'bigquery' else 'decimal(18, 2)' }}"
  - &texts "{{ 'array<string>' if target.type == 'bigquery' else 'string[]' }}"
  - &load_version {name: load_version, data_type: string, description: "The release, or the vintage of permits, that the row comes from."}
  - &name {name: name, data_type: string, description: "The name, as published."}
  - &cnpj {name: cnpj, data_type: string, description: "The full CNPJ, with no punctuation."}
  - &status {name: status, data_type: string, description: "The status, in the publisher's words."}
  - &is_active {name: is_active, data_type: bool, description: Whether the registration stands.}
  - &registered_on {name: registered_on, data_type: date, description: When CVM registered it.}
  - &cancelled_on {name: cancelled_on, data_type: date, description: When the registration was cancelled.}
  - &geocode {name: geocode, data_type: string, description: IBGE's code of the municipality.}
  - &state {name: state, data_type: string, description: The state's two letters.}
  - &names {name: names, data_type: *texts, description: Its spellings. In Neo4j the list keeps those of earlier exports.}
  - &stale {name: stale, data_type: bool, description: True once it has left the newest release.}
  - &is_adverse {name: is_adverse, data_type: bool, description: "Whether it is a sanction, and not an acquittal or a mere listing."}

models:
  - name: graph_companies
    description: >
      The companies of the registry. One row per `cnpj_root`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Company, key: cnpj_root}
    data_tests:
      - unique_key:
          arguments: {columns: [cnpj_root]}
    columns:
      - {name: cnpj_root, data_type: string, description: The first 8 characters of its CNPJs.}
      - *cnpj
      - *name
      - {name: legal_nature, data_type: string, description: Its legal form.}
      - {name: share_capital, data_type: *money, description: In reais.}
      - {name: size, data_type: string, description: "`micro`, `small` or `other`."}
      - {name: status, data_type: string, description: "Of the head office: `active`, `suspended`, `unfit`, `closed` or `void`."}
      - {name: opened_on, data_type: date, description: When the head office opened.}
      - {name: main_activity_code, data_type: string, description: The head office's main CNAE.}
      - *state
      - *geocode
      - *load_version

  - name: graph_people
    description: >
      People whose whole CPF is known from any source. One row per `cpf`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Person, key: cpf, accumulate: names}
    data_tests:
      - unique_key:
          arguments: {columns: [cpf]}
    columns:
      - {name: cpf, data_type: string, description: 11 digits.}
      - *name
      - *names
      - *load_version

  - name: graph_partners
    description: >
      Partners, past or present, whom the registry does not identify in full. One row per masked CPF
      and name; with no mask, per company and name.
    config:
      contract: *contract
      meta:
        neo4j: {node: Partner, key: partner_id}
    data_tests:
      - unique_key:
          arguments: {columns: [partner_id]}
    columns:
      - {name: partner_id, data_type: string, description: "The `owner_id` of `linking.ownership`."}
      - *name
      - {name: kind, data_type: string, description: "`person`, `foreign` or `company`."}
      - {name: document, data_type: string, description: "The masked CPF, or what else the registry gives."}
      - {name: country, data_type: string, description: A foreign partner's country.}
      - *stale
      - *load_version

  - name: graph_public_companies
    description: >
      Registrations of listed companies. One row per `cvm_code`.
    config:
      contract: *contract
      meta:
        neo4j: {node: PublicCompany, key: cvm_code}
    data_tests:
      - unique_key:
          arguments: {columns: [cvm_code]}
    columns:
      - {name: cvm_code, data_type: string, description: CVM's code for the registration.}
      - *cnpj
      - *name
      - *status
      - *is_active
      - {name: markets, data_type: *texts, description: Where its securities are traded.}
      - {name: sector, data_type: string, description: Its line of business.}
      - *registered_on
      - *cancelled_on
      - *load_version

  - name: graph_funds
    description: >
      Funds and their classes, as last registered. One row per `fund_id`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Fund, key: fund_id, keep_when_empty: [net_assets, net_assets_on]}
    data_tests:
      - unique_key:
          arguments: {columns: [fund_id]}
    columns:
      - {name: fund_id, data_type: string, description: "Its CNPJ, or the `fund_key` of a registration with none."}
      - *name
      - {name: fund_type, data_type: string, description: The type of fund or class.}
      - *status
      - *is_active
      - {name: parent_fund_cnpj, data_type: string, description: The fund that a class belongs to.}
      - *registered_on
      - *cancelled_on
      - {name: net_assets, data_type: *money, description: In reais.}
      - {name: net_assets_on, data_type: date, description: The date of that figure.}
      - *load_version

  - name: graph_fund_administrators
    description: >
      Administrators of funds. One row per `cnpj`.
    config:
      contract: *contract
      meta:
        neo4j: {node: FundAdministrator, key: cnpj, keep_when_empty: name}
    data_tests:
      - unique_key:
          arguments: {columns: [cnpj]}
    columns:
      - *cnpj
      - *name
      - *load_version

  - name: graph_fund_managers
    description: >
      Managers of funds that have a valid CPF or CNPJ. One row per `document`.
    config:
      contract: *contract
      meta:
        neo4j: {node: FundManager, key: document, keep_when_empty: name}
    data_tests:
      - unique_key:
          arguments: {columns: [document]}
    columns:
      - {name: document, data_type: string, description: The CPF or CNPJ.}
      - *name
      - *load_version

  - name: graph_proceedings
    description: >
      CVM's sanctioning proceedings. One row per `nup`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Proceeding, key: nup}
    data_tests:
      - unique_key:
          arguments: {columns: [nup]}
    columns:
      - {name: nup, data_type: string, description: The proceeding's number.}
      - {name: subject, data_type: string, description: What it is about.}
      - {name: summary, data_type: string, description: The charge.}
      - {name: opened_on, data_type: date, description: When it was opened.}
      - {name: phase, data_type: string, description: How far it has come.}
      - {name: last_moved_on, data_type: date, description: Its last step.}
      - *load_version

  - name: graph_defendants
    description: >
      The accused of each proceeding, who are known by name alone. One row per `defendant_key`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Defendant, key: defendant_key}
    data_tests:
      - unique_key:
          arguments: {columns: [defendant_key]}
    columns:
      - {name: defendant_key, data_type: string, description: "As in `securities.defendants`."}
      - *name
      - *status
      - {name: status_on, data_type: date, description: When it took that status.}
      - {name: outcome, data_type: string, description: "`convicted`, `acquitted`, `settled`, `extinguished` or `other`."}
      - *is_adverse
      - *load_version

  - name: graph_listings
    description: >
      Entries of all the lists, with those that a publisher has removed. One row per `entry_key`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Listing, key: entry_key}
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key]}
    columns:
      - {name: entry_key, data_type: string, description: "As in `lists.entry_history`."}
      - {name: list, data_type: string, description: The source's name.}
      - {name: entry_id, data_type: string, description: The publisher's code for the entry.}
      - *name
      - {name: document, data_type: string, description: "The CPF, CNPJ or mask that it gives."}
      - {name: category, data_type: string, description: The kind of sanction or listing.}
      - *status
      - *is_adverse
      - {name: is_past_event, data_type: bool, description: "Whether it is a fine or a ruling, which bars nothing."}
      - {name: starts_on, data_type: date, description: The published start.}
      - {name: ends_on, data_type: date, description: The published end.}
      - {name: in_force_from, data_type: date, description: The first day on which it is known to hold.}
      - {name: in_force_until, data_type: date, description: "The last such day, or null while it is open."}
      - {name: has_unknown_dates, data_type: bool, description: Whether it may also have held outside those days.}
      - {name: authority, data_type: string, description: Who imposed it.}
      - {name: property_name, data_type: string, description: The farm or site that it names.}
      - {name: area_hectares, data_type: *float, description: The area under embargo.}
      - *stale
      - *load_version

  - name: graph_holdings
    description: >
      Farms and plants of the permits. One row per `holding_id`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Holding, key: holding_id, set_on_create: first_vintage}
    data_tests:
      - unique_key:
          arguments: {columns: [holding_id]}
    columns:
      - {name: holding_id, data_type: string, description: "As in `supply_chains.holdings`."}
      - {name: tax_number, data_type: string, description: "The owner's CPF or CNPJ, or its mask."}
      - {name: farmer, data_type: string, description: The owner's name.}
      - *name
      - {name: code, data_type: string, description: The state's code for the establishment.}
      - *geocode
      - {name: kind, data_type: string, description: "`farm`, `gathering`, `plant` or `port`."}
      - {name: is_plant, data_type: bool, description: Whether it takes animals for slaughter.}
      - {name: first_movement_on, data_type: date, description: The date of its first permit.}
      - {name: last_movement_on, data_type: date, description: The date of its last permit.}
      - {name: permits, data_type: int64, description: How many permits name it.}
      - {name: first_vintage, data_type: string, description: In Neo4j it stays the first vintage that was exported.}
      - *load_version

  - name: graph_slaughterhouses
    description: >
      Plants of the federal inspection register. One row per `sif_number`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Slaughterhouse, key: sif_number}
    data_tests:
      - unique_key:
          arguments: {columns: [sif_number]}
    columns:
      - {name: sif_number, data_type: string, description: With no leading zeros.}
      - *cnpj
      - *name
      - {name: trade_name, data_type: string, description: The name that it trades under.}
      - *status
      - {name: categories, data_type: *texts, description: What it is licensed for.}
      - {name: slaughters, data_type: bool, description: False for a dairy or another plant that kills no animals.}
      - *load_version

  - name: graph_municipalities
    description: >
      The municipalities in which a holding, plant or listing lies. One row per `geocode`.
    config:
      contract: *contract
      meta:
        neo4j: {node: Municipality, key: geocode}
    data_tests:
      - unique_key:
          arguments: {columns: [geocode]}
    columns:
      - *geocode
      - *name
      - *state
      - {name: latitude, data_type: *float, description: Of its centroid.}
      - {name: longitude, data_type: *float, description: Of its centroid.}
      - *load_version

  - name: graph_ingestion_runs
    description: >
      What a `load_version` stands for. One row per accepted release or landed vintage.
    config:
      contract: *contract
      meta:
        neo4j: {node: IngestionRun, key: run_id}
    data_tests:
      - unique_key:
          arguments: {columns: [run_id]}
    columns:
      - {name: source_name, data_type: string, description: "The source, or `gta` for permits."}
      - {name: release_date, data_type: date, description: The publisher's date. Null for permits.}
      - {name: run_id, data_type: string, description: The source and the version.}
      - *load_version

  - name: fund_roles
    description: The registration that speaks for each fund. One row per `fund_key`.
    config: {materialized: ephemeral}
