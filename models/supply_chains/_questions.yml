models:
  - name: municipality_flows
    description: >
      One row per origin, destination, year, species, purpose and kind of movement, for all permits
      that are neither cancelled nor pending. Places are as each permit gives them, and one that is
      not known has a null code and name, so the totals are the vintage's.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments:
            columns:
              - origin_geocode
              - origin_state
              - destination_geocode
              - destination_state
              - year
              - species
              - purpose
              - movement_kind
    columns:
      - {name: origin_geocode, data_type: string, description: The IBGE code of the origin.}
      - {name: origin_city, data_type: string, description: That municipality's name.}
      - name: origin_state
        data_type: string
        description: Its state, or the one on the permits when the municipality is not known.
      - {name: destination_geocode, data_type: string, description: The IBGE code of the destination.}
      - {name: destination_city, data_type: string, description: That municipality's name.}
      - name: destination_state
        data_type: string
        description: Its state, or the one on the permits when the municipality is not known.
      - {name: year, data_type: int64, description: The year in which the permits were issued.}
      - {name: species, data_type: string, description: "The species, in the singular, as `BOVINO`."}
      - {name: purpose, data_type: string, description: The permits' `species_purpose`.}
      - name: movement_kind
        data_type: string
        description: The kind of movement that the purpose stands for, such as `slaughter`.
      - {name: permits, data_type: int64, description: The number of permits.}
      - name: head
        data_type: int64
        description: Their head, also those that were later sent back. Null when no permit has a count.
      - {name: uncounted_permits, data_type: int64, description: The permits that have no head count.}
