models:
  - name: ultimate_owners
    description: >
      Where the chains of current partners end, for every company that has a company as partner. One
      row per company, owner and reason to stop. The registry gives no percentages.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_key:
          arguments: {columns: [cnpj_root, owner_id, stopped_at]}
    columns:
      - &cnpj_root
        name: cnpj_root
        data_type: string
        description: The company that is owned.
      - &owner_id
        name: owner_id
        data_type: string
        description: >
          A CNPJ root, a CPF, or for a partial identity the mask and the name. A partner with no
          mask has the company's root in its place.
      - &owner_kind
        name: owner_kind
        data_type: string
        description: >
          `company`, `person` or `foreign`.
      - &owner_name
        name: owner_name
        data_type: string
        description: The owner's name in the registry.
      - &owner_document
        name: owner_document
        data_type: string
        description: Its CNPJ or root, or its CPF, which is masked for a partner.
      - &role
        name: role
        data_type: string
        description: The partner's role. The registry lists officers among the partners.
      - &depth
        name: depth
        data_type: int64
        description: >
          How many steps up: 1 for a partner.
      - &route
        name: route
        data_type: string
        description: The roots of the companies on a shortest way up, as `11111111 < 22222222`.
      - name: stopped_at
        data_type: string
        description: >
          `person`, or why the chain ends short of one: `listed_company`, `fund`, `foreign_partner`,
          `cycle`, `depth_limit`, `no_partners` or `not_in_registry`.
      - &administrator
        name: administrator
        data_type: string
        description: A fund's administrator.
      - &manager
        name: manager
        data_type: string
        description: A fund's managers.

  - name: ownership
    description: >
      The direct owners of each company: its partners over time, and the sole trader whose CPF is in
      its name. One row per partnership and period.
    data_tests:
      - unique_key:
          arguments: {columns: [partnership_id, seen_from]}
    columns:
      - *cnpj_root
      - name: partnership_id
        data_type: string
        description: As in `partner_history`; for a sole trader, the root.
      - *owner_id
      - name: owner_type
        data_type: string
        description: >
          What `owner_id` is the key of: a `company`, a `person` or a `partner`.
      - *owner_kind
      - *owner_name
      - name: name_key
        data_type: string
        description: >
          The name in upper case, without accents, punctuation or a legal form at its end.
      - *owner_document
      - *role
      - name: relation
        data_type: string
        description: >
          What the role makes of the partner: `owner`, `officer` or `representative`; `self` for a
          sole trader.
      - name: country
        data_type: string
        description: A foreign partner's country.
      - name: entered_on
        data_type: date
        description: The day of entry that the registry states.
      - name: seen_from
        data_type: date
        description: The first release that has it; for a sole trader, the opening day.
      - name: seen_until
        data_type: date
        description: The day before the first release that lacks it. Null while it holds.
      - name: owned_from
        data_type: date
        description: >
          `entered_on`, unless the releases contradict it; then `seen_from`.
      - name: owned_until
        data_type: date
        description: >
          `seen_until`, or the last release that has it when the next came over 100 days later.
      - name: is_current
        data_type: bool
        description: Whether the newest release has it.
      - name: stopped_at
        data_type: string
        description: As in `ultimate_owners`. Null for a company that can be followed further.
      - name: load_version
        data_type: string
        description: The last release that has it.

  - name: company_agents
    description: >
      Who acts in a company without being its partner: a partner's legal representative, and a fund's
      manager or administrator. One row per company, agent, role, partner and period.
    data_tests:
      - unique_key:
          arguments:
            columns: [cnpj_root, relation, owner_id, role, acts_for, owned_from, owned_until]
    columns:
      - *cnpj_root
      - {name: relation, data_type: string, description: "`representative` or `fund_manager`."}
      - {name: owner_id, data_type: string, description: "The agent's key, as in `ownership`."}
      - {name: owner_type, data_type: string, description: As in `ownership`.}
      - {name: owner_name, data_type: string, description: The agent's name.}
      - {name: name_key, data_type: string, description: As in `ownership`.}
      - {name: owner_document, data_type: string, description: "Its CNPJ or CPF, masked or not."}
      - {name: role, data_type: string, description: "Such as `Procurador`, `Pai` or `Gestor`."}
      - {name: acts_for, data_type: string, description: The partner who is represented.}
      - {name: owned_from, data_type: date, description: "The partner's entry, or the fund's registration."}
      - {name: owned_until, data_type: date, description: The last day. Null while it holds.}
      - {name: load_version, data_type: string, description: The last release that has it.}

  - name: ownership_stops
    description: >
      The companies whose partners in the registry are not their owners. One row per root.
    data_tests:
      - unique_key:
          arguments: {columns: [cnpj_root]}
    columns:
      - *cnpj_root
      - name: stopped_at
        data_type: string
        description: >
          `fund` or `listed_company`.
      - *administrator
      - *manager

  - name: ownership_routes
    description: >
      The companies above each company, to ten steps. One row per company, holder and period, and
      one more where the way up comes back to that holder.
    data_tests:
      - unique_key:
          arguments: {columns: [cnpj_root, holder_root, is_cycle, owned_from, owned_until]}
    columns:
      - *cnpj_root
      - name: holder_root
        data_type: string
        description: A company above it.
      - *depth
      - *route
      - name: is_cycle
        data_type: bool
        description: Whether the holder is earlier on the route too.
      - name: owned_from
        data_type: date
        description: The first day on which every step held.
      - name: owned_until
        data_type: date
        description: The last such day. Null while they all hold.
