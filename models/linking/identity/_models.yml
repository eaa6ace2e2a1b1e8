models:
  - name: links
    description: What is the same person or company across the sources. One row per linked pair.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_key:
          arguments: {columns: [link_id]}
    columns:
      - name: link_id
        data_type: string
        description: >
          A hash of the two ends. Unless the link is exact, it leaves out the digits that a CPF's
          mask hides.
      - &tier
        name: tier
        data_type: string
        description: >
          `exact`, `probable` or `candidate`.
      - &method
        name: method
        data_type: string
        description: >
          `same_cpf`, `same_cnpj_root`, `mask_and_name`, `mask_and_similar_name`, `same_name`,
          `near_name` or `sole_trader_name`.
      - &score
        name: score
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: >
          From 0 to 1, for sorting; it is no probability. It is 1 for a document, 0.99 for a mask
          and a name, at most 0.9 for a mask and a similar name, 0.5 for a name and at most 0.4 for
          a near name. But for a mask and a similar name, it is divided by the number of parties
          that fit as well.
      - &evidence
        name: evidence
        data_type: string
        description: Why the two were linked, in words.
      - &left_kind
        name: left_kind
        data_type: string
        description: >
          `listing`, `defendant`, `partner`, `public_company`, `fund` or `slaughterhouse`.
      - &left_id
        name: left_id
        data_type: string
        description: >
          Its key: `entry_key`, `defendant_key`, `owner_id`, `cvm_code`, `fund_key` or `sif_number`.
      - &left_name
        name: left_name
        data_type: string
        description: Its name; for a link by name, the one that fitted.
      - &right_kind
        name: right_kind
        data_type: string
        description: >
          `company`, `person`, `partner` or `listing`.
      - &right_id
        name: right_id
        data_type: string
        description: >
          Its key: the CNPJ root, the CPF, `owner_id` or `entry_key`.
      - &right_name
        name: right_name
        data_type: string
        description: Its name. Null for a company that the registry lacks.
      - name: verdict
        data_type: string
        description: >
          `accepted` or `rejected`, from `porteira review import`. Null when nobody has judged it.
      - name: verdict_note
        data_type: string
        description: What the reviewer wrote beside the verdict.
      - name: is_edge
        data_type: bool
        description: >
          Whether the link may be relied on: exact, probable and not rejected, or accepted.
      - name: verdict_key
        data_type: string
        description: >
          A hash of the two ends in full, under which a verdict is stored. A masked CPF can be
          worked out from it.
      - &name_score
        name: name_score
        data_type: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        description: From 0.7 to 1, how well the names agree. Null for a link in `document_links`.

  - name: document_links
    description: >
      The links that rest on a whole document, or on a masked CPF and a name. One row per pair;
      `links` tests the key.
    columns:
      - *tier
      - *method
      - *score
      - *evidence
      - *left_kind
      - *left_id
      - *left_name
      - *right_kind
      - *right_id
      - *right_name

  - name: name_links
    description: The links that rest on a name alone. One row per pair; `links` tests the key.
    columns:
      - *tier
      - *method
      - *score
      - *evidence
      - *left_kind
      - *left_id
      - *left_name
      - *right_kind
      - *right_id
      - *right_name
      - *name_score

  - name: namesake_links
    description: >
      The links that rest on a masked CPF and a similar name, or on a sole trader's name. One row
      per pair; `links` tests the key.
    columns:
      - *tier
      - *method
      - *score
      - *evidence
      - *left_kind
      - *left_id
      - *left_name
      - *right_kind
      - *right_id
      - *right_name
      - *name_score

  - name: permit_names
    description: Who sent or received animals. One row per tax number and spelling of the name.
    columns:
      - name: tax_number
        description: As in the permits; it may be missing or invalid.
      - name: name
        description: The farmer's name.

  - name: listing_documents
    description: Every CPF and CNPJ that a listing gives. One row per listing and party.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key, party]}
    columns:
      - name: entry_key
        description: The key of the row in `listings`.
      - name: party
        description: A valid CPF, or the root of a valid CNPJ.

  - name: people
    description: >
      Everyone whose whole CPF is known from the permits, the lists, the registry or the funds. One
      row per CPF and spelling of the name.
    data_tests:
      - unique_key:
          arguments: {columns: [cpf, name_key]}
    columns:
      - name: cpf
        data_type: string
        description: A valid CPF, 11 digits.
      - &name_key
        name: name_key
        data_type: string
        description: >
          The name in upper case, without accents, punctuation or a legal form at its end.
      - &masked_cpf
        name: masked_cpf
        data_type: string
        description: The CPF as the registry shows it, `***456789**`.
      - &name
        name: name
        data_type: string
        description: The name as its source writes it.
      - name: seen_in
        data_type: string
        description: The sources that give this CPF with this name.

  - name: party_names
    description: >
      Whom a name can stand for. One row per company, masked or foreign partner, and spelling of a
      person's name.
    columns:
      - name: kind
        data_type: string
        description: >
          `company`, `person` or `partner`.
      - name: party
        data_type: string
        description: The CNPJ root, the CPF or the partner's `owner_id`.
      - *name
      - *name_key

  - name: listings
    description: Every list entry ever seen and every CVM defendant, in one shape. One row each.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key]}
    columns:
      - name: kind
        data_type: string
        description: >
          `listing` or `defendant`.
      - name: entry_key
        data_type: string
        description: The entry's key, or the defendant's.
      - name: list
        data_type: string
        description: The source's name.
      - name: entry_id
        data_type: string
        description: The publisher's code; for a defendant, the proceeding's.
      - *name
      - name: cpf
        data_type: string
        description: The CPF, when it is whole and valid.
      - name: cnpj_root
        data_type: string
        description: The root of a valid CNPJ.
      - *masked_cpf
      - name: category
        data_type: string
        description: The kind of listing, else its status.
      - name: is_adverse
        data_type: bool
        description: Whether it is a sanction or a conviction.
      - name: starts_on
        data_type: date
        description: Its first day, as published.
      - name: ends_on
        data_type: date
        description: Its last day, as published.
      - name: in_force_from
        data_type: date
        description: The first day on which it is known to have held.
      - name: in_force_until
        data_type: date
        description: The last such day. Null while it holds.
      - name: is_current
        data_type: bool
        description: Whether the newest release still has it.
      - *name_key
      - name: is_name_only
        data_type: bool
        description: Whether it has no usable document, whole or masked.
      - name: party_kind
        description: As in `lists.entries`; it tells a vessel or an aircraft from a company.
      - name: countries
        description: An array of the countries of its nationality and addresses, in upper case.
      - name: birth_dates
        description: >
          An array of `1960-08-31`, `1960-08` or `1960`. A range gives each of its years, and
          `circa` the two years on either side.
      - name: passports
        description: An array of its passports' numbers, as letters and digits.

  - name: listing_names
    description: The names and aliases of `listings`. One row per listing and name key.
    data_tests:
      - unique_key:
          arguments: {columns: [entry_key, name_key]}
    columns:
      - name: entry_key
        data_type: string
        description: The key of the row in `listings`.
      - *name
      - name: is_weak
        data_type: bool
        description: Whether the publisher calls it an alias of low quality.
      - *name_key
