exposures:
  - name: neo4j
    label: porteira export neo4j
    type: application
    description: The graph of owners, listings and movements in the user's Neo4j.
    owner: {name: Porteira}
    depends_on:
      - ref('graph_administers')
      - ref('graph_companies')
      - ref('graph_defendant_in')
      - ref('graph_defendants')
      - ref('graph_exposes')
      - ref('graph_fund_administrators')
      - ref('graph_fund_managers')
      - ref('graph_funds')
      - ref('graph_holdings')
      - ref('graph_ingestion_runs')
      - ref('graph_inspected_as')
      - ref('graph_listed_in')
      - ref('graph_listings')
      - ref('graph_located_in')
      - ref('graph_manages')
      - ref('graph_may_expose')
      - ref('graph_municipalities')
      - ref('graph_operates')
      - ref('graph_partners')
      - ref('graph_people')
      - ref('graph_probably_same_as')
      - ref('graph_proceedings')
      - ref('graph_public_companies')
      - ref('graph_registered_as')
      - ref('graph_same_as')
      - ref('graph_sent_animals_to')
      - ref('graph_slaughterhouses')
      - ref('graph_socio_de')
      - ref('graph_socio_de_snapshot')
