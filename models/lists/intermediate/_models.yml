models:
  - name: listed_places
    description: The municipality of each place that a list gives no code for. One row per city and state.
  - name: listed_towns
    description: The places that a list gives no code for. One row per city and state.
