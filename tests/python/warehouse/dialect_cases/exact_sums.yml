- sql: "{{ from_fixed_point(to_fixed_point('x') ~ ' + ' ~ to_fixed_point('y')) }}"
  cases:
    1.5e0 as x, 0.25e0 as y: 1.75
    1e9 as x, 0.5e0 as y: 1000000000.5

- sql: "(select {{ exact_sum('item') }} from unnest([x, y, z]) as item)"
  cases:
    # Added as floats from left to right, these give 0.
    1e16 as x, 1e0 as y, -1e16 as z: 1.0
