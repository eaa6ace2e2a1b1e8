- sql: "{{ json_fields('x', ['a', 'b', 'c']) }}"
  cases:
    "'{\"a\": \"é\", \"b\": 12, \"c\": null}' as x": {a: é, b: "12", c: null}
    "'{\"a\": [{\"d\":1}], \"b\": true, \"C\": 1}' as x": {a: '[{"d":1}]', b: "true", c: null}

- sql: "{{ json_items('x') }}"
  cases:
    "'[{\"a\":1},{\"a\":2}]' as x": ['{"a":1}', '{"a":2}']
    "'[]' as x": []
    "'BOVINO 1' as x": []

- sql: "{{ json_object_keys('x') }}"
  cases:
    "'{\"a\": {\"inner\": 1}, \"b\": null}' as x": [a, b]
