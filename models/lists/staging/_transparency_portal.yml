anchors:
  - &portal
    publisher: Controladoria-Geral da União (Portal da Transparência)
    licence: Brazilian federal open data (Decreto 8.777/2016)
    parameters:
      base_url:
        type: url
        default: https://portaldatransparencia.gov.br
        description: The portal, or a mirror of it.
      copies_url:
        type: url
        default: https://dadosabertos-download.cgu.gov.br
        follows: base_url
        description: Where the publisher also serves the files, for when the portal refuses scripts.
    release_date:
      in_name: '^(?P<year>20\d{2})(?P<month>\d{2})(?P<day>\d{2})?_'
    builds: [names, coverage]
  # A script in the page names the only date on offer.
  - &newest_day '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})",\s*"dia"\s*:\s*"(?P<day>\d{2})"'
  - &newest_month '"ano"\s*:\s*"(?P<year>\d{4})",\s*"mes"\s*:\s*"(?P<month>\d{2})"'
  - &portal_csv
    format: csv
    encoding: cp1252
    delimiter: [";", ",", "\t"]
    nulls: [Sem Informação, Sem informação, Não informada]
  - &sanctions
    layout: *portal_csv
    read_from:
      abragencia_da_sancao: [ABRAGÊNCIA DEFINIDA EM DECISÃO JUDICIAL, ABRANGÊNCIA DA SANÇÃO]

sources:
  - name: ceis
    description: Companies and persons barred from public contracts.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/ceis
          schedule: 0 5 * * *
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/ceis"
              pattern: *newest_day
            urls: "{base_url}/download-de-dados/ceis/{year}{month}{day}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/ceis/{year}{month}{day}_CEIS.zip"
            save_as: "{year}{month}{day}_ceis.zip"
    tables:
      - name: ceis
        description: One row per sanction.
        config:
          meta:
            porteira:
              <<: *sanctions
              files: ceis
        columns:
          - name: cadastro
          - name: codigo_da_sancao
          - name: tipo_de_pessoa
          - name: cpf_ou_cnpj_do_sancionado
          - name: nome_do_sancionado
          - name: nome_informado_pelo_orgao_sancionador
          - name: razao_social_cadastro_receita
          - name: nome_fantasia_cadastro_receita
          - name: numero_do_processo
          - name: categoria_da_sancao
          - name: data_inicio_sancao
          - name: data_final_sancao
          - name: data_publicacao
          - name: publicacao
          - name: detalhamento_do_meio_de_publicacao
          - name: data_do_transito_em_julgado
          - name: abragencia_da_sancao
          - name: orgao_sancionador
          - name: uf_orgao_sancionador
          - name: esfera_orgao_sancionador
          - name: fundamentacao_legal
          - name: data_origem_informacao
          - name: origem_informacoes
          - name: observacoes

  - name: cnep
    description: Companies and persons punished under the anti-corruption law.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/cnep
          schedule: 5 5 * * *
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/cnep"
              pattern: *newest_day
            urls: "{base_url}/download-de-dados/cnep/{year}{month}{day}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/cnep/{year}{month}{day}_CNEP.zip"
            save_as: "{year}{month}{day}_cnep.zip"
    tables:
      - name: cnep
        description: One row per sanction.
        config:
          meta:
            porteira:
              <<: *sanctions
              files: cnep
        columns:
          - name: cadastro
          - name: codigo_da_sancao
          - name: tipo_de_pessoa
          - name: cpf_ou_cnpj_do_sancionado
          - name: nome_do_sancionado
          - name: nome_informado_pelo_orgao_sancionador
          - name: razao_social_cadastro_receita
          - name: nome_fantasia_cadastro_receita
          - name: numero_do_processo
          - name: categoria_da_sancao
          - name: valor_da_multa
          - name: data_inicio_sancao
          - name: data_final_sancao
          - name: data_publicacao
          - name: publicacao
          - name: detalhamento_do_meio_de_publicacao
          - name: data_do_transito_em_julgado
          - name: abragencia_da_sancao
          - name: orgao_sancionador
          - name: uf_orgao_sancionador
          - name: esfera_orgao_sancionador
          - name: fundamentacao_legal
          - name: data_origem_informacao
          - name: origem_informacoes
          - name: observacoes

  - name: ceaf
    description: Civil servants expelled from the federal administration.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/ceaf
          schedule: 10 5 * * *
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/ceaf"
              pattern: *newest_day
            urls: "{base_url}/download-de-dados/ceaf/{year}{month}{day}"
            save_as: "{year}{month}{day}_ceaf.zip"
    tables:
      - name: ceaf
        description: One row per expulsion.
        config:
          meta:
            porteira:
              <<: *sanctions
              files: expuls[oõ]es|ceaf
        columns:
          - name: cadastro
          - name: codigo_da_sancao
          - name: tipo_de_pessoa
          - name: cpf_ou_cnpj_do_sancionado
          - name: nome_do_sancionado
          - name: categoria_da_sancao
          - name: numero_do_documento
          - name: numero_do_processo
          - name: data_inicio_sancao
          - name: data_final_sancao
          - name: data_publicacao
          - name: publicacao
          - name: detalhamento_do_meio_de_publicacao
          - name: data_do_transito_em_julgado
          - name: abragencia_da_sancao
          - name: cargo_efetivo
          - name: funcao_ou_cargo_de_confianca
          - name: orgao_de_lotacao
          - name: orgao_sancionador
          - name: uf_orgao_sancionador
          - name: esfera_orgao_sancionador
          - name: fundamentacao_legal
          - name: data_origem_informacao
          - name: origem_informacoes
          - name: observacoes

  - name: cepim
    description: Non-profits barred from new federal grants.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/cepim
          schedule: 15 5 * * *
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/cepim"
              pattern: *newest_day
            urls: "{base_url}/download-de-dados/cepim/{year}{month}{day}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/cepim/{year}{month}{day}_CEPIM.zip"
            save_as: "{year}{month}{day}_cepim.zip"
    tables:
      - name: cepim
        description: One row per non-profit and grant agreement.
        config:
          meta:
            porteira:
              layout: *portal_csv
              files: cepim
        columns:
          - name: cnpj_entidade
          - name: nome_entidade
          - name: numero_convenio
          - name: orgao_concedente
          - name: motivo_do_impedimento

  - name: pep
    description: Politically exposed persons. Being one is no sanction.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/pep
          schedule: 20 5 * * 1
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/pep"
              pattern: *newest_month
            urls: "{base_url}/download-de-dados/pep/{year}{month}"
            dated_copies:
              url: "{copies_url}/PortalDaTransparencia/saida/pep/{year}{month}_PEP.zip"
              look_back_days: 366
            save_as: "{year}{month}_pep.zip"
    tables:
      - name: pep
        description: One row per post held. It has no key.
        config:
          meta:
            porteira:
              layout: *portal_csv
              files: (^|[^a-z])pep
        columns:
          - name: cpf
          - name: nome_pep
          - name: sigla_funcao
          - name: descricao_funcao
          - name: nivel_funcao
          - name: nome_orgao
          - name: data_inicio_exercicio
          - name: data_fim_exercicio
          - name: data_fim_carencia

  - name: leniency
    description: Leniency agreements under the anti-corruption law.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *portal
          homepage: https://portaldatransparencia.gov.br/download-de-dados/acordos-leniencia
          schedule: 25 5 * * *
          fetch:
            kind: url
            date_page:
              url: "{base_url}/download-de-dados/acordos-leniencia"
              pattern: *newest_day
            urls: "{base_url}/download-de-dados/acordos-leniencia/{year}{month}{day}"
            save_as: "{year}{month}{day}_leniency.zip"
    tables:
      - name: leniency_agreements
        description: One row per agreement and company.
        config:
          meta:
            porteira:
              layout: *portal_csv
              files: acordos(?!.*efeitos)
              read_from:
                situacao_do_acordo_de_lenienica: SITUAÇÃO DO ACORDO DE LENIÊNCIA
        columns:
          - name: id_do_acordo
          - name: cnpj_do_sancionado
          - name: razao_social_cadastro_receita
          - name: nome_fantasia_cadastro_receita
          - name: data_de_inicio_do_acordo
          - name: data_de_fim_do_acordo
          - name: situacao_do_acordo_de_lenienica
          - name: data_da_informacao
          - name: numero_do_processo
          - name: termos_do_acordo
          - name: orgao_sancionador

      - name: leniency_effects
        description: One row per effect of an agreement.
        config:
          meta:
            porteira:
              layout: *portal_csv
              files: efeitos
              if_missing: empty
              may_be_empty: true
        columns:
          - name: id_do_acordo
          - name: efeito_do_acordo_de_leniencia
          - name: complemento
