anchors:
  - &contract
    contract: {enforced: true}
  - &entry_key
    name: entry_key
    description: Identifies a listing and period in every release. Join on this.
    data_type: string
  - &list
    name: list
    description: The source's name, such as `ibama_embargoes`.
    data_type: string
  - &entry_id
    name: entry_id
    description: >
      The publisher's code, or a hash that is the same in every release where it gives none.
      A listing's periods share it, and so do the companies in one leniency agreement.
    data_type: string
  - &name {name: name, data_type: string, description: The party's main name as published.}
  - &party_kind
    name: party_kind
    description: One of `person`, `organisation`, `vessel` and `aircraft`. Null when nothing tells.
    data_type: string
  - &document
    name: document
    description: The party's tax number, with no punctuation. A masked CPF reads `***123456**`.
    data_type: string
  - &document_kind
    name: document_kind
    description: >
      `cpf` or `cnpj` (with valid check digits), `masked_cpf`, `other`, or null when there is none.
    data_type: string
  - &cnpj_root {name: cnpj_root, data_type: string, description: The root of a valid CNPJ.}
  - &category
    name: category
    description: The kind of sanction, the programme or the post, in the publisher's words.
    data_type: string
  - &status
    name: status
    description: >
      Where the case stands, if the list says. For an embargo: `active`, `lifted`, `cancelled`,
      `deleted` or `replaced`.
    data_type: string
  - &is_adverse
    name: is_adverse
    description: >
      Whether it is or was a sanction. False for a politically exposed person, a decision with no
      penalty, and an embargo that was cancelled. It stays true for one that expired or was lifted.
    data_type: bool
  - &starts_on
    name: starts_on
    description: Its first day. Null when the list gives none, or an impossible one.
    data_type: date
  - &ends_on
    name: ends_on
    description: >
      Its last day. Null when it is open. If the list says that it is over but not since when,
      the latest day on which it can have ended.
    data_type: date
  - &in_force_from
    name: in_force_from
    description: The first day on which it is known to have held, `starts_on` or else a release's date.
    data_type: date
  - &in_force_until
    name: in_force_until
    description: The last day on which it is known to have held. Null when it is open.
    data_type: date
  - &has_unknown_dates
    name: has_unknown_dates
    description: Whether its true start or end is unknown, so that those two dates may not be all.
    data_type: bool
  - &authority {name: authority, data_type: string, description: Who decided it. A PEP's employer.}
  - &case_number
    name: case_number
    description: The number of the case, the grant agreement or the EU's reference.
    data_type: string
  - &description
    name: description
    description: Legal grounds or remarks. Being free text, it can hold personal data.
    data_type: string
  - &fine
    name: fine
    description: The fine in reais, after any appeal.
    data_type: "{{ 'numeric' if target.type == 'bigquery' else 'decimal(18, 2)' }}"
  - &property_name {name: property_name, data_type: string, description: An embargoed farm's name.}
  - &address
    name: address
    description: Where the embargo or the inspection was, or the party's address.
    data_type: string
  - &city {name: city, data_type: string, description: That place's municipality as published.}
  - &state {name: state, data_type: string, description: That place's state.}
  - &geocode
    name: geocode
    description: IBGE's code for the municipality. Null when the name is unclear.
    data_type: string
  - &countries
    name: countries
    description: >
      On the international lists, every country of the party's nationality or addresses, in upper
      case. Here and in the next three columns, `; ` parts the values.
    data_type: string
  - &birth_dates
    name: birth_dates
    description: >
      Each date of birth that the list gives: `1960-08-31`, `1960-08`, `1960`, `circa 1960` or
      `1960 to 1962`.
    data_type: string
  - &passports
    name: passports
    description: The numbers of the party's passports, as published.
    data_type: string
  - &brazilian_ids
    name: brazilian_ids
    description: >
      Every number that an international list gives as Brazilian and that is long enough for a CPF
      or CNPJ, as published. The valid ones are in `linking.listing_documents`.
    data_type: string
  - &country
    name: country
    description: On the international lists, the party's nationality or where it is.
    data_type: string
  - &latitude
    name: latitude
    description: An embargo's point, in degrees north.
    data_type: &float "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
  - &longitude {name: longitude, data_type: *float, description: And in degrees east.}
  - &area_hectares {name: area_hectares, data_type: *float, description: The area under embargo.}

models:
  - name: entries
    description: >
      Everyone on the newest release of each list. One row per listing and period. Being listed is
      not being sanctioned: read `is_adverse` and the dates. For a past date use `entry_history`.
    config: *contract
    columns:
      - <<: *entry_key
        data_tests: [unique]
      - *list
      - *entry_id
      - *name
      - *party_kind
      - *document
      - *document_kind
      - *cnpj_root
      - *category
      - *status
      - *is_adverse
      - *starts_on
      - *ends_on
      - *in_force_from
      - *in_force_until
      - *has_unknown_dates
      - *authority
      - *case_number
      - *description
      - *fine
      - *property_name
      - *address
      - *city
      - *state
      - *geocode
      - *country
      - *countries
      - *birth_dates
      - *passports
      - *brazilian_ids
      - *latitude
      - *longitude
      - *area_hectares
      - {name: release_date, data_type: date, description: "The date of the row's release, if known."}
      - {name: load_version, data_type: string, description: The row's release.}

  - name: entry_history
    description: >
      Every entry that any loaded release has had, as it was last published. One row per
      `entry_key`. An entry that the publisher removed is in force until `last_seen_on` at most.
    config: *contract
    columns:
      - <<: *entry_key
        data_tests: [unique]
      - *list
      - *entry_id
      - *name
      - *party_kind
      - *document
      - *document_kind
      - *cnpj_root
      - *category
      - *status
      - *is_adverse
      - *starts_on
      - *ends_on
      - *in_force_from
      - *in_force_until
      - *has_unknown_dates
      - *authority
      - *case_number
      - *description
      - *fine
      - *property_name
      - *address
      - *city
      - *state
      - *geocode
      - *country
      - *countries
      - *birth_dates
      - *passports
      - *brazilian_ids
      - *latitude
      - *longitude
      - *area_hectares
      - name: is_past_event
        description: Whether it is a fine, a warning or a ruling that bars nothing.
        data_type: bool
      - name: lasting_key
        description: >
          A key that stays with this listing and party whichever releases are loaded or withdrawn.
          Verdicts are stored under it.
        data_type: string
      - name: possibly_from
        description: The first day on which it may have held. Null when it may be any earlier day.
        data_type: date
      - name: possibly_until
        description: The last day on which it may have held. Null when it is open.
        data_type: date
      - {name: first_seen_on, data_type: date, description: The date of the first release that had it.}
      - name: last_seen_on
        description: The date of the last release that had it, of those whose date is known.
        data_type: date
      - name: removed_on
        description: The date of the release that dropped it. Null while it is listed.
        data_type: date
      - {name: is_current, data_type: bool, description: Whether the newest release has it.}
      - name: release_date
        description: The date of the release that last changed it, if known.
        data_type: date
      - {name: load_version, data_type: string, description: The release that last changed it.}

  - name: names
    description: Every name of each row of `entries`. One row per `entry_key` and `name_key`.
    config: *contract
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key, name_key]}
    columns:
      - *entry_key
      - *list
      - *entry_id
      - {name: name, data_type: string, description: The name as published.}
      - name: name_key
        description: The name in capitals, without accents or punctuation.
        data_type: string
      - name: name_kind
        description: >
          `primary`, `alias`, `former`, `original_script`, or `reordered` for one of OFAC's
          `LAST, First` names turned round.
        data_type: string
      - name: is_weak
        description: Whether the publisher says that it is too vague to identify anyone alone.
        data_type: bool

  - name: coverage
    description: >
      Which dates each list can speak for. One row per list, loaded or not. Outside `covers_from`
      to `covers_until`, finding nobody means "not checked".
    config: *contract
    columns:
      - <<: *list
        data_tests: [unique]
      - {name: title, data_type: string, description: Its name for readers.}
      - name: subject
        description: >
          `environment`, `labour`, `public_contracts`, `corruption`, `public_office`, `finance`,
          `international` or `other`.
        data_type: string
      - name: is_sanction
        description: False for a list on which no entry is ever adverse.
        data_type: bool
      - name: is_date_known
        description: Whether it is loaded, and the date of its newest release was stated.
        data_type: bool
      - name: max_age_days
        description: For how many days after its date a release still clears anyone.
        data_type: int64
      - name: clears_until
        description: >
          The last day for which finding nobody clears someone: `covers_until` plus `max_age_days`,
          or plus nothing if a release of unknown date came after.
        data_type: date
      - {name: is_loaded, data_type: bool, description: Whether a release of it was accepted.}
      - name: identifies_by
        description: How it names persons, by `document`, by `masked_document` or only by `name`.
        data_type: string
      - name: keeps_ended_entries
        description: Whether the publisher keeps what has ended, so that one release tells the past.
        data_type: bool
      - name: covers_from
        description: >
          For a list that keeps ended entries, its earliest start. For the others, the first of
          the latest series of releases with no long gap. Null with no dated release.
        data_type: date
      - name: covers_until
        description: The date of its newest dated release, or of its oldest file if they differ.
        data_type: date
      - name: missing_tables
        description: Its raw tables that have no rows, as when only some of its files were loaded.
        data_type: string
      - {name: first_release_date, data_type: date, description: When `entry_history` begins for it.}
      - {name: release_date, data_type: date, description: "The date of its newest release, if known."}
      - {name: releases, data_type: int64, description: How many release dates the history spans.}
      - {name: entries, data_type: int64, description: Its rows in `entries`.}
      - {name: adverse_entries, data_type: int64, description: How many of those are adverse.}
      - name: duplicate_rows
        description: Published rows left out for being the same as another in every column.
        data_type: int64
      - {name: load_version, data_type: string, description: Its newest release.}

  - name: covered_periods
    description: >
      The periods of which a list is a record. One row per list and unbroken series of dated
      releases. `coverage` has the last of them.
    config: *contract
    data_tests:
      - unique_key:
          arguments: {columns: [list, covers_from]}
    columns:
      - *list
      - {name: covers_from, data_type: date, description: The period's first day.}
      - {name: covers_until, data_type: date, description: The date of its last release.}

  - name: releases
    description: The releases that the history rests on. One row per list and date.
    config: *contract
    data_tests:
      - unique_key:
          arguments: {columns: [list, release_date]}
    columns:
      - *list
      - name: release_date
        description: Its date. When that is unknown, the latest that it can be.
        data_type: date
      - {name: is_date_known, data_type: bool, description: Whether anyone stated the date.}
      - name: last_known_date
        description: The date of the last release up to this one whose date is known.
        data_type: date

  - name: name_history
    description: >
      The columns of `names` for every row of `entry_history`, as last published. One row per
      `entry_key` and `name_key`.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key, name_key]}
    columns:
      - {name: is_current, description: Whether the newest release has the entry.}

  - name: entry_versions
    description: >
      Each version of each entry, with the columns of `entries`. One row per `entry_key` and
      `release_date`. Its dates are those of `releases`, known or not.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key, release_date]}
    columns:
      - {name: release_date, description: The date of the first release with this version.}
      - {name: last_seen_on, description: The date of the last release with this version.}
      - {name: superseded_on, description: The date of the release that changed or dropped it.}
      - {name: facts_hash, description: Changes when anything published about the entry does.}
