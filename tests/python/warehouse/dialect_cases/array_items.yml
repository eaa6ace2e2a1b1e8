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
