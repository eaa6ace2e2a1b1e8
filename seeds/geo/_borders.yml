seeds:
  - name: state_borders
    description: >
      The borders between states, in pieces of up to 0.2 degrees. One row per piece, with the box
      around it. Made from the outlines of Natural Earth (public domain), simplified to 0.04 degrees.
    config:
      schema: geo
      tags: geo
      column_types:
        state: string
        other_state: string
        west: &degrees "{{ 'float64' if target.type == 'bigquery' else 'double' }}"
        south: *degrees
        east: *degrees
        north: *degrees
    columns:
      - {name: state, description: The state on one side.}
      - {name: other_state, description: The state on the other side.}
      - {name: west, description: The least longitude.}
      - {name: south, description: The least latitude.}
      - {name: east, description: The greatest longitude.}
      - {name: north, description: The greatest latitude.}
