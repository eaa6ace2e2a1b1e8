- sql: "{{ edit_distance('x', \"'BELEM'\") }}"
  cases:
    "'BELEM' as x": 0
    "'BLEN' as x": 2
    "'BEELM' as x": 2
    "'' as x": 5

- sql: "{{ sorted_letters('x') }}"
  cases:
    "'BELEM' as x": BEELM
    cast(null as string) as x: null
