- sql: "{{ date_from_parts('y', 'm', 'd') }}"
  cases:
    2024 as y, 2 as m, 29 as d: 2024-02-29
    2026 as y, 2 as m, 29 as d: null
    2026 as y, 13 as m, 1 as d: null
    2026 as y, 1 as m, 0 as d: null

- sql: "{{ date_in_sao_paulo('x') }}"
  cases:
    # 2026-07-21 at 02:59:59.999 and at 03:00 UTC.
    1784602799999 as x: 2026-07-20
    1784602800000 as x: 2026-07-21
    # 2018-01-01 at 02:30 UTC, under summer time.
    1514773800000 as x: 2018-01-01

- sql: "{{ day_number('x') }}"
  cases:
    date '1970-01-01' as x: 0
    date '2024-03-01' as x: 19783
    cast(null as date) as x: null

- sql: "cast({{ date_of_day('x') }} as string)"
  cases:
    cast(19783 as int64) as x: "2024-03-01"
    cast(null as int64) as x: null

- sql: "{{ epoch_milliseconds('x') }}"
  cases:
    timestamp '1970-01-02 00:00:00.005' as x: 86400005
