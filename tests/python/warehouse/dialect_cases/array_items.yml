- sql: "{{ array_item('x', 'n') }}"
  cases:
    "['a', 'b'] as x, 0 as n": a
    "['a', 'b'] as x, 2 as n": null
    "['a', 'b'] as x, cast(null as int64) as n": null

- sql: "{{ array_of_each('x', 'item || y') }}"
  cases:
    "['b', 'a'] as x, '!' as y": [b!, a!]

- sql: "{{ json_texts('x') }}"
  cases:
    "'[\"é\", \"\", \"007\"]' as x": [é, "", "007"]
    "'[]' as x": []

- sql: "{{ nth_occurrence('x', 'n') }}"
  cases:
    "['a', 'b', 'a', 'a'] as x, 0 as n": 1
    "['a', 'b', 'a', 'a'] as x, 1 as n": 1
    "['a', 'b', 'a', 'a'] as x, 2 as n": 2
    "['a', 'b', 'a', 'a'] as x, 3 as n": 3
