- sql: >-
    {{ text_literal("d'Oeste \\d \"a\"\r\nb") }}
  cases:
    1 as x: "d'Oeste \\d \"a\"\r\nb"

- sql: "{{ regexp_contains('x', '^\\\\d+$') }}"
  cases:
    "'123' as x": true
    "'12a' as x": false
    cast(null as string) as x: null

- sql: "{{ regexp_replace_all('x', '([a-z])-', '\\\\1+') }}"
  cases:
    "'a-b-1-' as x": a+b+1-
    "'' as x": ""
    cast(null as string) as x: null

- sql: "{{ regexp_group('x', 'n([0-9]*)') }}"
  cases:
    "'n12 n34' as x": "12"
    "'n' as x": null
    "'other' as x": null

- sql: "{{ regexp_groups('x', 'n([0-9]+)') }}"
  cases:
    "'n12 n34' as x": ["12", "34"]
    "'other' as x": []

- sql: "{{ strip_accents('x') }}"
  cases:
    "'São João d’Aliança, FÊMEA' as x": Sao Joao d’Alianca, FEMEA
    "'Nº 1ª Müller Øre' as x": Nº 1ª Muller Øre
    "'Sa\u0303o' as x": Sao
    cast(null as string) as x: null

- sql: "{{ md5_hex('x') }}"
  cases:
    "'abc' as x": 900150983cd24fb0d6963f7d28e17f72
    cast(null as string) as x: null

- sql: "{{ trim_blanks('x') }}"
  cases:
    "chr(9) || ' a é' || chr(160) || chr(10) as x": a é
    "'a' as x": a

- sql: "{{ row_as_text('given') }}"
  cases:
    "'a' as x, 1 as n": '{"x":"a","n":1}'

- sql: (select {{ sorted_words('item') }} from unnest(x) as item)
  cases:
    "['b', 'a_1', null, 'b', 'a'] as x": a a_1 b
    "[cast(null as string)] as x": null
