{% set state = '(A[CLMP]|BA|CE|DF|ES|GO|M[AGST]|P[ABEIR]|R[JNORS]|S[CEP]|TO)' %}
{% set postcode = '[-–,.\\s]*(?:CEP)?[:\\s]*[-.0-9]{8,10}' %}
{% set ending = '\\s*[-–/,(]\\s*' ~ state ~ '\\)?(?:' ~ postcode ~ ')?[\\s.]*$' %}
{% set municipality = 'MUNIC[IÍ]PIO(?: D[EOA]\\b|:)?' %}

with published as (
    {{ published_rows(source('forced_labour', 'forced_labour')) }}
),

employers as (
    select
        *,
        {{ regexp_replace_all('empregador', '(?:\\s*\\(\\*[0-9]*\\))+\\s*$', '') }} as employer,
        {{ parse_date('inclusao_no_cadastro_de_empregadores') }} as first_listed_on,
        if(
            {{ regexp_contains('estabelecimento', '(?i)' ~ ending ~ '|' ~ municipality) }},
            {{ regexp_replace_all('estabelecimento', '(?i)' ~ ending, '') }},
            null
        ) as up_to_city
    from published
    -- The heading of a section fills one cell of its row.
    where
        cnpj_cpf is not null
        or inclusao_no_cadastro_de_empregadores is not null
        or (empregador is not null and coalesce(id, estabelecimento) is not null)
),

periods as (
    {{ listed_periods('employers', 'inclusao_no_cadastro_de_empregadores') }}
)

{{ list_entries(
    'forced_labour',
    rows='periods',
    identity=['coalesce(document, name_key)', 'detail'],
    detail='cast(first_listed_on as string)',
    period='period',
    name='employer',
    document='cnpj_cpf',
    category="'Trabalho análogo à escravidão'",
    starts='first_day',
    ends='last_day',
    authority="'Ministério do Trabalho e Emprego'",
    description="array_to_string([
        'Inspected in ' || ano_da_acao_fiscal,
        'Workers: ' || trabalhadores_envolvidos,
        'CNAE ' || cnae,
        'Footnote ' || " ~ regexp_group('empregador', '(\\(\\*.*\\))\\s*$') ~ "
    ], '; ')",
    address='estabelecimento',
    city=regexp_replace_all(
        'up_to_city',
        '(?is)^.*(?:[,;]|\\s[-–]|[-–]\\s|ZONA (?:RURAL|URBANA)(?: D[EOA]\\b)?|' ~ municipality ~ ')',
        ''
    ),
    state='coalesce(' ~ regexp_group('estabelecimento', '(?i)' ~ ending) ~ ', uf)'
) }}
