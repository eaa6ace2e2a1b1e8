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
      description: >
        1 for a direct supplier, 2 for a supplier of a direct supplier. A pass-through may start in
        tier 3 or 4.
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
        Head attributed to the plant, which is an estimate behind tier 1 and behind an auction. Null
        when the permit has no count.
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
        The next permit on the quickest possible route to the plant in this year. Null when the
        animals went straight there.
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
        `self` when the supplier is listed, and `owner` for any other `relation`.
    - &owner_name
      name: owner_name
      data_type: string
      description: The listed owner, officer, representative or manager, when the match is on one.
    - &owner_role
      name: owner_role
      data_type: string
      description: That party's role in the registry.
    - &link_tier
      name: link_tier
      data_type: string
      description: >
        How sure the link to the entry is: `exact`, `reviewed` or `probable`, and for a lead also
        `candidate`. Null when there is no link.
    - &in_same_municipality
      name: in_same_municipality
      data_type: bool
      description: >
        Whether an environmental listing lies in the supplier's municipality. Null for other lists,
        and when either place is unknown.
    - &kind
      name: kind
      data_type: string
      description: >
        What was found. The kinds of exposure and of lead are in docs/reference/exposures.md.
    - &head_at_most
      name: head_at_most
      data_type: int64
      description: The most head that could have reached the plant. Null when no count limits it.
    - &through_gathering
      name: through_gathering
      data_type: bool
      description: Whether the route passes an auction or a fair.
    - &changes_owner
      name: changes_owner
      data_type: bool
      description: >
        Whether the route passes a farm that bought under one owner and sold under another.
    - &route
      name: route
      data_type: string
      description: >
        The ids of the permits on the quickest possible route to the plant, joined by ` > `.
    - &days_to_slaughter
      name: days_to_slaughter
      data_type: int64
      description: The days that this route takes.
    - &subject
      name: subject
      data_type: string
      description: What the list is about, as in `lists.coverage`.
    - &relation
      name: relation
      data_type: string
      description: >
        Whom the entry names: `self`, `owner`, `officer`, `representative` or `fund_manager`. Null
        when only a name or a farm fits.
    - &place
      name: place
      data_type: string
      description: >
        Where an environmental or labour listing lies: `on_farm`, `in_municipality`, `elsewhere` or
        `place_unknown`. Null for other lists.
    - &same_owner
      name: same_owner
      data_type: bool
      description: >
        Whether two farms on the route of a pass-through have one owner, or share the listed one.
        Null for other leads.
    - &party
      name: party
      data_type: string
      description: A CPF, or the root of a CNPJ.

models:
  - name: exposures
    description: >
      Suppliers with a sanction in force on the day they sent animals, one row per plant, year,
      tier, permit and list entry. Sum `counted_head`, within one tier. No rows means nothing until
      `list_checks` says `none found`.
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
      - *kind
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
      - *head_at_most
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *through_gathering
      - *changes_owner
      - *list
      - *subject
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *relation
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *place
      - *in_same_municipality
      - *route
      - *days_to_slaughter
      - name: counted_head
        data_type: *float
        description: The permit's `head` on its gravest row, and 0 on its others.

  - name: exposure_totals
    description: >
      Exposed head, one row per plant, species, year, tier, kind and subject. Each permit counts
      under its gravest exposure, so the rows of one tier add up.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, species, year, tier, kind, subject]
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *tier
      - *kind
      - *subject
      - name: is_headline
        data_type: bool
        description: >
          Whether it is the supplier's own environmental or labour listing, on that farm or in its
          municipality.
      - name: suppliers
        data_type: int64
        description: How many suppliers count here.
      - name: probable_suppliers
        data_type: int64
        description: Those of them whose link to the entry is only `probable`.
      - name: permits
        data_type: int64
        description: How many permits count here.
      - *head
      - *head_at_most

  - name: leads
    description: >
      What falls short of an exposure and is worth checking, one row per plant, year, tier, permit,
      list entry and kind. None is a finding.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [plant_id, year, tier, permit_id, entry_key, kind]
    columns:
      - *plant_id
      - *plant_tax_number
      - *plant_name
      - *species
      - *year
      - *tier
      - *kind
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
      - *head_at_most
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *through_gathering
      - *changes_owner
      - *list
      - *subject
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *relation
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *place
      - *in_same_municipality
      - *route
      - *days_to_slaughter
      - name: basis
        data_type: string
        description: >
          What ties the supplier to the entry: a `link` of `linking.links`, the `owner_name`, the
          `establishment_code` or the `farm_name`.
      - *same_owner

  - name: pass_throughs
    description: >
      The leads of kind `pass_through`: a listed holding sent animals that could have reached the
      plant, through up to three other farms, within `pass_through_days`. One row per plant, year,
      tier, permit and list entry. `head` counts only such short stays.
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
      - *kind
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
      - *head_at_most
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *through_gathering
      - *changes_owner
      - *list
      - *subject
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *relation
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *place
      - *in_same_municipality
      - *route
      - *days_to_slaughter
      - *same_owner

  - name: past_events
    description: >
      Fines and rulings that came before a sale and barred nothing, one row per plant, year, tier,
      permit and list entry. They are no exposures.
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
      - *kind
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
      - *head_at_most
      - *buyer_id
      - *buyer_tax_number
      - *buyer_farmer
      - *buyer_name
      - *buyer_geocode
      - *onward_permit_id
      - *onward_date
      - *onward_source_file
      - *through_gathering
      - *changes_owner
      - *list
      - *subject
      - *entry_id
      - *entry_key
      - *listed_name
      - *category
      - *starts_on
      - *ends_on
      - *has_unknown_dates
      - *entry_geocode
      - *list_version
      - *relation
      - *matched_on
      - *owner_name
      - *owner_role
      - *link_tier
      - *place
      - *in_same_municipality
      - *route
      - *days_to_slaughter

  - name: supplier_findings
    description: >
      What the permits add to the screening of a tax number: the leads on its own sales, and the
      exposures and leads on what it bought. One row per party, tier, permit and list entry.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [party, tier, permit_id, entry_key]
    columns:
      - *party
      - name: tier
        data_type: int64
        description: 0 for the party's own sale, and 1 for a sale to it, also by way of an auction.
      - name: finding
        data_type: string
        description: >
          `exposure` or `lead`.
      - *kind
      - *species
      - *permit_id
      - *transport_date
      - *permit_head
      - *supplier_id
      - *tax_number
      - *farmer
      - *name
      - *geocode
      - *list
      - *entry_id
      - *entry_key
      - *subject
      - *link_tier

  - name: permit_parties
    description: Who is on the permits that count, one row per CPF or CNPJ root.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns: [party]
    columns:
      - *party
      - name: purchases
        data_type: int64
        description: Permits that brought it animals.
      - name: sales
        data_type: int64
        description: Permits that took animals from it.
      - name: unchecked_purchases
        data_type: int64
        description: Purchases with no date, or whose seller has no valid tax number.
      - name: first_movement_on
        data_type: date
        description: The day of its first permit.
      - name: last_movement_on
        data_type: date
        description: The day of its last permit.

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
      - *subject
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
          seller has no valid tax number on record.
      - name: result
        data_type: string
        description: >
          What may be claimed: `exposed`, `leads open`, `none found`, or else the `status`. No list
          gives `none found` while a lead is open for that plant, species and year.
      - name: open_leads
        data_type: int64
        description: >
          The leads of that plant, species and year, in any tier and list. One lead is one kind of
          doubt about one supplier of one tier.
