- sql: >-
    (select string_agg(item || cast(item_position as string), ',' order by item_position)
    from (select x as items) as listed cross join {{ unnest_in_order('items', 'item') }})
  cases:
    "['b', 'a', 'b'] as x": b0,a1,b2

- sql: >-
    (select string_agg(cast(n as string), ',' order by n)
    from ({{ row_per_number('(select x as low, y as high)', 'low', 'high', 'n') }}))
  cases:
    2 as x, 4 as y: 2,3,4
    2 as x, 1 as y: null

- sql: "{{ make_struct({'name': 'a', 'age': 'b'}) }}"
  cases:
    "'cow' as a, cast(null as int64) as b": {name: cow, age: null}

- sql: "{{ array_without_nulls(['a', 'b', 'c']) }}"
  cases:
    "'z' as a, cast(null as string) as b, 'y' as c": [z, "y"]
    cast(null as string) as a, cast(null as string) as b, cast(null as string) as c: []

- sql: "{{ array_where('x', 'item > 1') }}"
  cases:
    "[3, 1, 2] as x": [3, 2]

- sql: "{{ array_except('x', ['b', \"o'c\"]) }}"
  cases:
    "['c', 'b', 'a'] as x": [c, a]

- sql: "{{ array_sum('x', 'item * 2') }}"
  cases:
    "[1, null, 3] as x": 8
    "[cast(null as int64)] as x": null

- sql: "{{ array_as_set('x') }} = {{ array_as_set('y') }}"
  cases:
    "['a', 'b'] as x, ['b', 'a'] as y": true
    "['a', 'b'] as x, ['a', 'c'] as y": false
