seeds:
  - name: municipalities
    description: >
      Brazil's 5,571 municipalities, one row each. The data is IBGE's (Instituto Brasileiro de
      Geografia e Estatística), as shipped in version 2.0.0 of the agrobr package (MIT licence).
    config:
      column_types:
        geocode: string
        name: string
        state: string
        latitude: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        longitude: "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
    columns:
      - name: geocode
        description: IBGE's 7-digit code, as text.
        data_tests: [unique]
      - name: name
        description: The official name, with its accents.
      - name: state
        description: The state's two letters.
      - name: latitude
        description: Latitude of the territory's centroid, in degrees.
      - name: longitude
        description: Longitude of the territory's centroid, in degrees.

  - name: states
    description: The 26 states and the Federal District, one row each, with IBGE's codes.
    config:
      column_types: {state: string, name: string, code: string}
    columns:
      - name: state
        description: The two letters (sigla).
        data_tests: [unique]
      - name: name
        description: The official name, with its accents.
      - name: code
        description: IBGE's 2-digit code, as text. The state's geocodes begin with it.

  - name: municipality_aliases
    description: >
      Other names of municipalities, one row per name and state. Add your own here. The former
      names are from IBGE's Alterações Toponímicas Municipais, less a disputed one (Água Branca do
      Amapari) and two that several of today's names begin with (São José, PR; São João, SC).
      Boa Saúde is what Januário Cicco (RN) calls itself.
    config:
      column_types: {alias: string, state: string, geocode: string, renamed_on: date}
    columns:
      - name: alias
        description: The other name. Case, accents and punctuation do not matter.
      - name: state
        description: The state in which the name has this meaning.
      - name: geocode
        description: The municipality that it means.
        data_tests:
          - relationships:
              arguments: {to: ref('municipalities'), field: geocode}
      - name: renamed_on
        description: When it stopped being the official name, where IBGE's list of changes says.
