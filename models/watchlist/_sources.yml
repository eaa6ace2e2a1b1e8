sources:
  - name: watch_history
    schema: "{{ target.schema }}"
    description: >
      What each look at the watchlist found. It cannot be made again, so it lies beside the other
      raw data, where no rebuild can lose it.
    tables:
      - name: watch_findings
        description: One row per finding and look at which its state was new.
        columns:
          - {name: finding_key, description: A hash of the watched row and of what was found.}
          - {name: watch_id, description: The row of the watchlist., data_type: int64}
          - name: kind
            description: >
              `listing`, `partner`, `supplier`, `clearing`, `land` or `supplier_land`. A `scope`
              only records that something was checked.
          - {name: state, description: "`active`, `inactive` (ended, or bars nothing) or `absent`."}
          - {name: change, description: What `porteira changes` calls it. Null when it says nothing.}
          - {name: reason, description: Why it is a baseline or a correction.}
          - {name: is_sure, description: False for a possible hit or a lead., data_type: bool}
          - {name: source, description: "The list, the layer of land, or `cnpj`."}
          - {name: release_date, description: The source's newest release at the look., data_type: date}
          - {name: other_sources, description: "The others that it rests on, parted by spaces."}
          - {name: scope_key, description: The scope that must be older for it to be news.}
          - {name: state_since, description: The source's own date for this state., data_type: date}
          - {name: entry_id, description: "The list's entry, or the features of land."}
          - {name: listed_name, description: The name on the entry or the feature.}
          - {name: category, description: "The kind of sanction, or the criterion of land."}
          - {name: standing, description: What the entry amounted to on the day.}
          - {name: basis, description: "How the party fits the entry, the kind of exposure or lead, or the doubt about land."}
          - {name: link_evidence, description: What the link to the entry rests on.}
          - {name: relation, description: What the listed one or the partner is to the party.}
          - {name: role, description: Their role in the registry.}
          - {name: route, description: The companies from the party up to them.}
          - {name: related_name, description: The partner or the supplier.}
          - {name: related_tax_number, description: Their CPF or CNPJ.}
          - {name: related_ref, description: Their id for `porteira show`.}
          - {name: farm_name, description: The supplier's farm.}
          - {name: geocode, description: The municipality of the farm or the property.}
          - {name: car_code, description: The property.}
          - {name: year, description: The year of a clearing., data_type: int64}
          - {name: hectares, description: The area on the property., data_type: float64}
          - {name: starts_on, description: When it began., data_type: date}
          - {name: ends_on, description: When it ended or will end., data_type: date}
          - {name: removed_on, description: The first release without it., data_type: date}
          - {name: tier, description: "The supplier's tier; 0 for a lead on the party's own sales.", data_type: int64}
          - {name: permits, description: The supplier's permits that it touches., data_type: int64}
          - {name: head, description: The head on those permits., data_type: int64}
          - {name: permit_id, description: The latest of them.}
          - {name: first_permit_on, description: The day of the first., data_type: date}
          - {name: last_permit_on, description: The day of the latest., data_type: date}
          - {name: change_number, description: Numbers the rows as they were recorded., data_type: int64}
          - {name: look_number, description: 1 for the first look., data_type: int64}
          - {name: noticed_on, description: The day of the look., data_type: date}
          - {name: noticed_at, description: Its time., data_type: timestamp}

      - name: watch_sources
        description: One row per look and source.
        columns:
          - {name: source, description: "A list, a layer of land, `cnpj`, `sif` or `permits`."}
          - {name: gap, description: Why it could not speak for the day.}
          - {name: missing_tables, description: The files of it that were not loaded.}
          - {name: release_date, description: Its newest release. For permits the latest permit., data_type: date}
          - {name: known_until, description: The last day that it tells of., data_type: date}
          - {name: look_number, description: 1 for the first look., data_type: int64}
          - {name: noticed_on, description: The day of the look., data_type: date}
          - {name: noticed_at, description: Its time., data_type: timestamp}

      - name: watch_parties
        description: One row per row of the watchlist, as the latest look read it.
        columns:
          - {name: watch_id, description: The row of the watchlist., data_type: int64}
          - {name: kind, description: "`plant`, `farm`, `company`, `person`, `property` or `name`. Null when it cannot be read."}
          - {name: name, description: The name given or known.}
          - {name: tax_number, description: "Its CPF, CNPJ or root."}
          - {name: ref, description: Its id for `porteira show`.}
          - {name: parties, description: How many tax numbers it stands for., data_type: int64}
          - {name: plants, description: How many plants it stands for., data_type: int64}
          - {name: unknown_numbers, description: Its SIF numbers and codes that fit nothing., data_type: int64}
          - {name: screening, description: As in `porteira screen`.}
          - {name: owners, description: As in `porteira screen`.}
          - {name: chain, description: As in `porteira screen`.}
          - {name: land, description: As in `porteira screen`.}
          - {name: notes, description: As in `porteira screen`.}
          - {name: registered_name, description: "The name known for its number, when another was given."}
          - {name: inputs, description: A hash of the tables and the watchlist that were looked at.}
          - {name: noticed_on, description: The day of the look., data_type: date}
