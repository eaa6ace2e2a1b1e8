models:
  - name: listed_parties
    description: >
      The list entries that touch a tax number, itself or through an owner or officer. No link here
      rests on a name that nobody reviewed. One row per party, entry, owner and period of ownership.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_key:
          arguments: {columns: [party, entry_key, owner_id, owned_from, owned_until]}
    columns:
      - &party
        name: party
        data_type: string
        description: A CPF or a CNPJ root; in `party_listings` also a masked partner's `owner_id`.
      - &entry_key
        name: entry_key
        data_type: string
        description: The key of the row in `listings`.
      - name: list
        data_type: string
        description: The list.
      - name: entry_id
        data_type: string
        description: The publisher's code.
      - &matched_on
        name: matched_on
        data_type: string
        description: >
          `self`, or `owner` when the entry names someone else, who is told by `relation`.
      - &relation
        name: relation
        data_type: string
        description: >
          Whom the entry names: `self` (a sole trader is the person), an `owner` or an `officer`; in
          `party_listings` also a `representative` or a `fund_manager`.
      - &link_tier
        name: link_tier
        data_type: string
        description: >
          The weakest link on the way: `exact`, `reviewed` (accepted by a person) or `probable`; in
          `party_listings` also `candidate`.
      - &evidence
        name: evidence
        data_type: string
        description: Why the entry is taken to name the party or its owner.
      - &owner_id
        name: owner_id
        data_type: string
        description: >
          The listed owner, as in `ownership`. Null for `self`, as are the other facts of ownership.
      - &owner_name
        name: owner_name
        data_type: string
        description: The owner's name in the registry.
      - &owner_document
        name: owner_document
        data_type: string
        description: Its CNPJ or root, or its CPF, which is masked for a partner.
      - &owner_role
        name: owner_role
        data_type: string
        description: The partner's role. The registry lists officers among the partners.
      - &depth
        name: depth
        data_type: int64
        description: 0 for the party itself, 1 for a partner, and so on.
      - &route
        name: route
        data_type: string
        description: The roots of the companies on a shortest way up, as `11111111 < 22222222`.
      - &owned_from
        name: owned_from
        data_type: date
        description: The first day on which the whole route held.
      - &owned_until
        name: owned_until
        data_type: date
        description: The last such day. Null while it holds.
      - name: is_current_owner
        data_type: bool
        description: Whether the match is on an owner whose route still holds.

  - name: party_listings
    description: >
      As `listed_parties`, with the unreviewed candidates, the CVM defendants, the masked partners,
      representatives, funds' managers and the officers of listed companies. `owners` and `screen`
      read it. One row per party, entry, related party and period.
    data_tests:
      - unique_key:
          arguments: {columns: [party, entry_key, owner_id, owned_from, owned_until]}
    columns:
      - *party
      - *entry_key
      - *matched_on
      - *relation
      - *link_tier
      - *evidence
      - *owner_id
      - *owner_name
      - *owner_document
      - *owner_role
      - *depth
      - *route
      - *owned_from
      - *owned_until

  - name: screened_lists
    description: The lists that `screen` reports on. One row each.
    data_tests:
      - unique_key:
          arguments: {columns: [list]}
    columns:
      - name: list
        data_type: string
        description: The source's name.
      - {name: subject, data_type: string, description: "As in `lists.coverage`, like the other columns."}
      - {name: is_loaded, data_type: bool, description: Whether it has any entries.}
      - {name: identifies_by, data_type: string, description: "`document`, `masked_document` or `name`."}
      - {name: is_date_known, data_type: bool, description: Whether anyone stated its newest release's date.}
      - {name: release_date, data_type: date, description: That date.}
      - {name: covers_from, data_type: date, description: The first day on which it can clear someone.}
      - {name: clears_until, data_type: date, description: The last such day.}
      - {name: missing_tables, data_type: string, description: Those of its files that were not loaded.}

  - name: lookup_queries
    description: >
      The compiled stages that `owners` and `screen` both run: reading the ids in `$items`, and the
      state of the lists on `$today`. One row, with a column `<stage>_query` for each.

  - name: screening_queries
    description: >
      The further stages of `screen`, from names to each row's result. One row, with a column
      `<stage>_query` for each. A stage names in braces the earlier ones that it reads.
