- sql: "{{ text_hash('x') }} = {{ text_hash('y') }}"
  cases:
    "'BELEM' as x, 'BELEM' as y": true
    "'BELEM' as x, 'BELEN' as y": false
