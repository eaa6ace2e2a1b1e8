with published as (
    {{ published_rows(source('forced_labour', 'forced_labour')) }}
),

employers as (
    select
        *,
        {{ regexp_replace_all('empregador', '(?:\\s*\\(\\*[0-9]*\\))+\\s*$', '') }} as employer,
        {{ parse_date('inclusao_no_cadastro_de_empregadores') }} as first_listed_on
    from published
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
    city=regexp_group('estabelecimento', '([^,]+)/\\s*[A-Za-z]{2}[\\s.]*$'),
    state='coalesce(' ~ regexp_group('estabelecimento', '/\\s*([A-Z]{2})[\\s.]*$') ~ ', uf)'
) }}
