models:
  - name: watch_queries
    description: >
      The stages of a look at the watchlist, which follow those of `screening_queries`. One row,
      with a column of SQL for each.
  - name: watch_land_queries
    description: The stages that replace some of `watch_queries` once land is loaded. One row.

exposures:
  - name: watch_and_changes
    label: porteira watch, porteira changes
    type: application
    description: What is new for the parties and plants on the user's watchlist.
    owner: {name: Porteira}
    depends_on: [ref('watch_queries'), ref('watch_land_queries'), ref('finding_history')]
