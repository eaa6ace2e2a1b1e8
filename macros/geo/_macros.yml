macros:
  - name: shape_hectares
    description: A shape's area on the GRS80 ellipsoid.
    arguments: &shape [{name: shape, type: string, description: An expression.}]
  - name: merged_shape
    description: An aggregate, the union of the shapes.
    arguments: *shape
  - name: shape_wkb
    description: A shape as WKB, on either warehouse.
    arguments: *shape
  - name: shape_intersection
    description: The land that two shapes share. Null when there is none.
    arguments:
      - {name: first, type: string, description: An expression.}
      - {name: second, type: string, description: Another.}
