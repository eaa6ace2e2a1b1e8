- sql: cast(x as {{ column_type('float64') }})
  cases:
    "'0.1' as x": 0.1

- sql: cast(x as {{ column_type('numeric') }})
  cases:
    "'1234567.123456789' as x": 1234567.123456789

- sql: cast(x as {{ column_type('timestamp') }})
  cases:
    "'2026-07-20 21:30:00-03' as x": 2026-07-21T00:30:00Z

- sql: cast(x as {{ column_type('bytes') }})
  cases:
    "'abc' as x": !!binary YWJj

- sql: "{{ integer_division('a', 'b') }}"
  cases:
    7 as a, 2 as b: 3
    -7 as a, 2 as b: -3

- sql: (select {{ any_true('item > 1') }} from unnest(x) as item)
  cases:
    "[1, 2] as x": true
    "[1, null] as x": false
    "[cast(null as int64)] as x": null

- sql: "{{ by_dialect('len', 'array_length') }}(x)"
  cases:
    "[4, 5] as x": 2

- sql: "cast({{ to_money('x') }} * 100 as int64)"
  cases:
    "'1234.567' as x": 123457
    "'abc' as x": null
