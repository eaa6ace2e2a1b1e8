- sql: "{{ parse_date('x') }}"
  cases:
    "'03/07/2026 10:15' as x": 2026-07-03
    "'2026-07-03T10:15:00' as x": 2026-07-03
    "'20260703' as x": 2026-07-03
    "'31/02/2026' as x": null

- sql: "{{ clean_name('x') }}"
  cases:
    "' Fazenda  São\u00a0João ' as x": FAZENDA SAO JOAO
    "'a' || chr(9) || 'b ' || chr(10) || 'c\u00a0 d e\u2003f' as x": A B C D E F

- sql: "{{ name_key('x') }}"
  cases:
    "'Agropecuária J.B. Ltda.' as x": AGROPECUARIA J B LTDA
    "'a b-c -d- e  f\u00a0g' as x": A B C D E F G
    "'--' as x": null

- sql: "{{ parse_count('x') }}"
  cases:
    "'1.200' as x": 1200
    "'12,00' as x": 12
    "'1.5' as x": null

- sql: "{{ parse_measure('x') }}"
  cases:
    "'-6.625' as x": -6.625
    "'\u22126,625' as x": -6.625
    "'(6.625)' as x": -6.625
    "'6.625-' as x": -6.625
    "'-6.625E+00' as x": -6.625
    "'1.234,5' as x": 1234.5
    "'1,234.5' as x": 1234.5
    "'-56.576.944' as x": null
    "'4 5' as x": null

- sql: (select tax_number || ' ' || kind from ({{ tax_numbers("select '191' as spelling") }}))
  cases:
    1 as x: 00000000191 cpf

- sql: "{{ is_valid_cnpj('x') }}"
  cases:
    "'12ABC34501DE35' as x": true
    "'12ABC34501DE36' as x": false
    "'' as x": false
