models:
  - name: geo_embargo_shapes
    description: >
      The polygons of the embargoes that were not cancelled, in the shape of a layer's staging model.
      One row per entry and polygon. Empty until a property is loaded.
  - name: geo_intersections
    description: The land that a property shares with a feature, slivers too. One row per pair.
  - name: geo_contacts
    description: >
      Each small PRODES polygon with those of its year that touch it. Every polygon named is also
      paired with itself. One row per pair.
  - name: geo_patches
    description: The size of a small PRODES polygon with those around it. One row per polygon that touches another.
  - name: geo_near_states
    description: The other states that a property may reach into. One row per property and state.
  - name: geo_covered
    description: >
      The layers that are loaded for every state which a property may lie in, with the dates that all
      of those loads cover. One row per property and layer.
