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
      description: The year of the permit to slaughter. Null when that permit has no date.
    - &tier
      name: tier
      data_type: int64
      description: 1 for a direct supplier, 2 for a supplier of a direct supplier.
    - &supplier_id
      name: supplier_id
      data_type: string
      description: >
        The supplier's `holding_id`. Null when the permits give an owner but not which farm.
    - &tax_number
      name: tax_number
      data_type: string
      description: The owner's CPF or CNPJ.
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
    - &head
      name: head
      data_type: *float
      description: >
        Head attributed to the plant: all that was sent in tier 1, and a proportional estimate in
        tier 2.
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
    - &buyer_id
      name: buyer_id
      data_type: string
      description: The `holding_id` of the permit's destination.
    - &buyer_tax_number
      name: buyer_tax_number
      data_type: string
      description: The destination owner's CPF or CNPJ.
    - &buyer_farmer
      name: buyer_farmer
      data_type: string
      description: The destination owner's name.
    - &buyer_name
      name: buyer_name
      data_type: string
      description: The destination's name.
    - &buyer_geocode
      name: buyer_geocode
      data_type: string
      description: The IBGE code of the destination's municipality.
    - &onward_permit_id
      name: onward_permit_id
      data_type: string
      description: >
        The first permit in this year on which the buyer then sent animals to the plant. Null in
        tier 1.
    - &onward_date
      name: onward_date
      data_type: date
      description: The day of the onward permit.
    - &onward_source_file
      name: onward_source_file
      data_type: string
      description: The file that the onward permit came from.
    - &list
      name: list
      data_type: string
      description: The list, by the name of its source.
    - &entry_id
      name: entry_id
      data_type: string
      description: The entry's code, which is the publisher's where there is one.
    - &entry_key
      name: entry_key
      data_type: string
      description: The entry's row in `lists.entry_history`.
    - &listed_name
      name: listed_name
      data_type: string
      description: The name as the list writes it.
    - &category
      name: category
      data_type: string
      description: What kind of listing it is.
    - &starts_on
      name: starts_on
      data_type: date
      description: When the listing began, if the publisher says.
    - &ends_on
      name: ends_on
      data_type: date
      description: When the listing ended, if it has and the publisher says.
    - &has_unknown_dates
      name: has_unknown_dates
      data_type: bool
      description: Whether the listing's period rests in part on when it was seen in the list.
    - &entry_geocode
      name: entry_geocode
      data_type: string
      description: The municipality that the entry names.
    - &list_version
      name: list_version
      data_type: string
      description: The `load_version` of the release that the entry was read from.
    - &matched_on
      name: matched_on
      data_type: string
      description: >
        `self` when the supplier is listed, `owner` when an owner or officer of its company is.
    - &owner_name
      name: owner_name
      data_type: string
      description: The listed owner, when the match is on one.
    - &owner_role
      name: owner_role
      data_type: string
      description: >
        That owner's role in the registry, which counts directors and administrators as partners.
    - &link_tier
      name: link_tier
      data_type: string
      description: >
        How sure the link to the entry is: `exact`, `reviewed` or `probable`.
    - &in_same_municipality
      name: in_same_municipality
      data_type: bool
      description: >
        Whether an embargo lies in the supplier's municipality. Null for other lists, and when
        either place is unknown.

models:
  - name: exposures
    description: >
      Suppliers with an adverse listing in force on the day they sent animals, one row per plant,
      year, tier, permit and list entry. A permit with two entries has two rows, so count its head
      once. No rows means nothing until `list_checks` says `checked`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, year, tier, permit_id, entry_key]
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
      - *permit_id
      - *transport_date
      - *row_source
      - *source_file
      - *permit_head
      - *head
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *list
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *in_same_municipality

  - name: pass_throughs
    description: >
      Leads to check, not findings: a listed holding sent animals to an unlisted one, which sent
      animals to slaughter soon after. One row per plant, year, permit and list entry. `head` counts
      only the departures within `pass_through_days`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, year, permit_id, entry_key]
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *supplier_id
      - *tax_number
      - *farmer
      - *name
      - *geocode
      - *permit_id
      - *transport_date
      - *row_source
      - *source_file
      - *permit_head
      - *head
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *list
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *in_same_municipality
      - name: same_owner
        data_type: bool
        description: Whether both holdings have the same owner, or share the listed one.
      - name: days_to_slaughter
        data_type: int64
        description: Days from the permit to the onward permit.

  - name: list_checks
    description: >
      Whether each list can speak for the dates of a plant's supply, one row per plant, species,
      year, tier and list. The list `owners` stands for the CNPJ registry's partners.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, species, year, tier, list]
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *tier
      - *list
      - name: title
        data_type: string
        description: The list's full name.
      - name: covers_from
        data_type: date
        description: The first day that the list can speak for.
      - name: covers_until
        data_type: date
        description: The last day that the list can speak for.
      - name: status
        data_type: string
        description: >
          `checked`, `partly checked` or `not checked`.
      - name: reason
        data_type: string
        description: Why it was not checked in full.
      - name: unchecked_permits
        data_type: int64
        description: >
          Permits that no list can speak for, since they have no date or their
          origin has no valid tax number.
