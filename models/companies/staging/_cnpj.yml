anchors:
  - &monthly_table
    layout: &layouts
      # Base dos Dados exports, and users' own cuts.
      - {format: csv, encoding: utf-8, delimiter: [",", ";", "\t", "|"]}
      # Receita's own files.
      - {format: csv, encoding: latin-1, delimiter: ";", header: false}
    optional_columns: [data_referencia]
    ignored_columns: [ano, mes, data_modificacao]
    if_missing: empty
  - &split_table
    <<: *monthly_table
    parts: {number: '^[a-z]+(\d)\.zip$|\.K03200Y(\d)\.', count: 10}
  - &code_table
    layout: *layouts
    if_missing: keep
  - &code_columns
    - name: codigo
    - name: descricao

sources:
  - name: cnpj
    description: Every company in Brazil, with its establishments and partners.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          publisher: Receita Federal
          evidence: file
          homepage: https://dados.gov.br/dados/conjuntos-dados/cadastro-nacional-da-pessoa-juridica---cnpj
          # A release comes once a month, on no fixed day.
          schedule: 0 2 * * 1
          parameters:
            base_url:
              type: url
              default: https://arquivos.receitafederal.gov.br
              description: Receita's file server, or a mirror of it.
            share:
              default: YggdBLfdninEJX9
              description: The id of the public share.
            path:
              default: ""
              description: The folder of the share that holds the months, with a final slash.
          fetch:
            kind: webdav
            urls:
              - "{base_url}/public.php/webdav/{path}"
              - "{base_url}/public.php/dav/files/{share}/{path}"
              # A mirror that is a plain directory listing.
              - "{base_url}/{path}"
            if_unreachable: >-
              Receita has dropped connections from outside Brazil since September 2026. Fetch from
              Brazil, set HTTPS_PROXY to a proxy there, or name a mirror with --param base_url=URL.
            user: "{share}"
            folders: '^(?P<year>\d{4})-(?P<month>\d{2})(-(?P<day>\d{2}))?$'
            files: '\.zip$'
          release_date:
            in_name: '\.D(?P<year>\d)(?P<month>\d{2})(?P<day>\d{2})(\.|$)'
            in_column: data_referencia
          max_file_mb: 100000
          builds: [companies, establishments, partners, partner_history, registry_quality]
    tables:
      - name: cnpj_companies
        description: Empresas, one row per company.
        config:
          meta:
            porteira:
              <<: *split_table
              files: EMPRECSV|empresas?|companies
              read_from:
                data_referencia: data
                ente_federativo_responsavel: ente_federativo
                porte: porte_empresa
                qualificacao_responsavel: qualificacao_do_responsavel
                capital_social: capital_social_da_empresa
        columns:
          - name: cnpj_basico
          - name: razao_social
          - name: natureza_juridica
          - name: qualificacao_responsavel
          - name: capital_social
            data_tests:
              - mostly_readable: {name: cnpj_capital_is_readable, arguments: {kind: money}}
          - name: porte
          - name: ente_federativo_responsavel
          - name: data_referencia

      - name: cnpj_establishments
        description: Estabelecimentos, one row per head office or branch.
        config:
          meta:
            porteira:
              <<: *split_table
              files: ESTABELE|establishments
              read_from:
                data_referencia: data
                pais: id_pais
                uf: sigla_uf
                municipio: id_municipio_rf
                correio_eletronico: email
              optional_columns: [data_referencia, id_municipio]
              ignored_columns: [ano, mes, data_modificacao, cnpj]
        columns:
          - name: cnpj_basico
          - name: cnpj_ordem
          - name: cnpj_dv
          - name: identificador_matriz_filial
          - name: nome_fantasia
          - name: situacao_cadastral
          - name: data_situacao_cadastral
          - name: motivo_situacao_cadastral
          - name: nome_cidade_exterior
          - name: pais
          - name: data_inicio_atividade
            data_tests:
              - mostly_readable: {name: cnpj_opening_dates_are_readable, arguments: {kind: date}}
          - name: cnae_fiscal_principal
          - name: cnae_fiscal_secundaria
          - name: tipo_logradouro
          - name: logradouro
          - name: numero
          - name: complemento
          - name: bairro
          - name: cep
          - name: uf
          - name: municipio
          - name: ddd_1
          - name: telefone_1
          - name: ddd_2
          - name: telefone_2
          - name: ddd_fax
          - name: fax
          - name: correio_eletronico
          - name: situacao_especial
          - name: data_situacao_especial
          - name: id_municipio
          - name: data_referencia

      - name: cnpj_partners
        description: Sócios, in every accepted release. It has no key.
        config:
          meta:
            porteira:
              <<: *split_table
              files: SOCIOCSV|s[oó]cios?|partners
              keep: all
              read_from:
                data_referencia: data
                identificador_de_socio: [tipo, identificador_socio]
                nome_socio: nome
                cnpj_cpf_do_socio: [documento, cnpj_cpf_socio]
                qualificacao_do_socio: [qualificacao, qualificacao_socio]
                pais: id_pais
                representante_legal: cpf_representante_legal
                nome_do_representante: [nome_representante_legal, nome_representante]
                qualificacao_do_representante_legal: qualificacao_representante_legal
        columns:
          - name: cnpj_basico
          - name: identificador_de_socio
          - name: nome_socio
          - name: cnpj_cpf_do_socio
          - name: qualificacao_do_socio
          - name: data_entrada_sociedade
            data_tests:
              - mostly_readable: {name: cnpj_entry_dates_are_readable, arguments: {kind: date}}
          - name: pais
          - name: representante_legal
          - name: nome_do_representante
          - name: qualificacao_do_representante_legal
          - name: faixa_etaria
          - name: data_referencia

      - name: cnpj_simples
        description: Simples, one row per company that ever chose the simplified tax regimes.
        config:
          meta:
            porteira:
              <<: *monthly_table
              files: simples
              read_from:
                data_referencia: data
                opcao_pelo_simples: opcao_simples
                data_opcao: data_opcao_simples
                data_exclusao: data_exclusao_simples
                opcao_pelo_mei: opcao_mei
        columns:
          - name: cnpj_basico
          - name: opcao_pelo_simples
          - name: data_opcao
          - name: data_exclusao
          - name: opcao_pelo_mei
          - name: data_opcao_mei
          - name: data_exclusao_mei
          - name: data_referencia

      - name: cnpj_activities
        description: Cnaes, the economic activities.
        config:
          meta:
            porteira:
              <<: *code_table
              files: CNAE
        columns: *code_columns

      - name: cnpj_status_reasons
        description: Motivos, the reasons for a status.
        config:
          meta:
            porteira:
              <<: *code_table
              files: MOTI(CSV|VOS)
        columns: *code_columns

      - name: cnpj_municipalities
        description: Municípios, by Receita's own code.
        config:
          meta:
            porteira:
              <<: *code_table
              files: MUNIC(CSV|[IÍ]PIOS)
        columns: *code_columns

      - name: cnpj_legal_natures
        description: Naturezas, the legal forms.
        config:
          meta:
            porteira:
              <<: *code_table
              files: NATJU|naturezas
        columns: *code_columns

      - name: cnpj_countries
        description: Países.
        config:
          meta:
            porteira:
              <<: *code_table
              files: PA[IÍ]S(CSV|ES)
        columns: *code_columns

      - name: cnpj_roles
        description: Qualificações, the roles of partners and officers.
        config:
          meta:
            porteira:
              <<: *code_table
              files: QUAL(SCSV|IFICA)
        columns: *code_columns
