anchors:
  - &cvm
    publisher: Comissão de Valores Mobiliários
    homepage: https://dados.cvm.gov.br
    licence: Open Database License (ODbL)
    parameters:
      base_url:
        type: url
        default: https://dados.cvm.gov.br/dados
        description: CVM's file server, or a mirror of it.
  - &cvm_csv
    # CVM quotes nothing, so a quote is part of its value.
    - {format: csv, encoding: cp1252, delimiter: ";", quote: null}
    # As a spreadsheet saves it.
    - {format: csv, encoding: cp1252, delimiter: [";", ",", "\t"]}

sources:
  - name: cvm_companies
    description: Companies registered to issue securities to the public.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *cvm
          evidence: file
          schedule: 0 4 * * *
          fetch:
            - kind: url
              urls: "{base_url}/CIA_ABERTA/CAD/DADOS/cad_cia_aberta.csv"
          builds: public_companies
    tables:
      - name: cvm_companies
        description: One row per registration and market.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: ^cad_cia_aberta\.
        columns:
          - name: cnpj_cia
          - name: denom_social
          - name: denom_comerc
          - name: dt_reg
          - name: dt_const
          - name: dt_cancel
          - name: motivo_cancel
          - name: sit
          - name: dt_ini_sit
          - name: cd_cvm
          - name: setor_ativ
          - name: tp_merc
          - name: categ_reg
          - name: dt_ini_categ
          - name: sit_emissor
          - name: dt_ini_sit_emissor
          - name: controle_acionario
          - name: tp_ender
          - name: logradouro
          - name: compl
          - name: bairro
          - name: mun
          - name: uf
          - name: pais
          - name: cep
          - name: ddd_tel
          - name: tel
          - name: ddd_fax
          - name: fax
          - name: email
          - name: tp_resp
          - name: resp
          - name: dt_ini_resp
          - name: logradouro_resp
          - name: compl_resp
          - name: bairro_resp
          - name: mun_resp
          - name: uf_resp
          - name: pais_resp
          - name: cep_resp
          - name: ddd_tel_resp
          - name: tel_resp
          - name: ddd_fax_resp
          - name: fax_resp
          - name: email_resp
          - name: cnpj_auditor
          - name: auditor

  - name: cvm_funds
    description: Investment funds, with their administrators and managers.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *cvm
          evidence: report
          schedule: 10 4 * * *
          fetch:
            - kind: url
              urls: "{base_url}/FI/CAD/DADOS/cad_fi.csv"
            - kind: url
              urls: "{base_url}/FI/CAD/DADOS/registro_fundo_classe.zip"
          builds: funds
    tables:
      - name: cvm_legacy_funds
        description: Funds under the rules before RCVM 175, one row per registration and manager.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: cad_fi(?!_hist)
              if_missing: keep
        columns:
          - name: tp_fundo
          - name: cnpj_fundo
          - name: denom_social
          - name: dt_reg
          - name: dt_const
          - name: cd_cvm
          - name: dt_cancel
          - name: sit
          - name: dt_ini_sit
          - name: dt_ini_ativ
          - name: dt_ini_exerc
          - name: dt_fim_exerc
          - name: classe
          - name: dt_ini_classe
          - name: rentab_fundo
          - name: condom
          - name: fundo_cotas
          - name: fundo_exclusivo
          - name: trib_lprazo
          - name: publico_alvo
          - name: entid_invest
          - name: taxa_perfm
          - name: inf_taxa_perfm
          - name: taxa_adm
          - name: inf_taxa_adm
          - name: vl_patrim_liq
          - name: dt_patrim_liq
          - name: diretor
          - name: cnpj_admin
          - name: admin
          - name: pf_pj_gestor
          - name: cpf_cnpj_gestor
          - name: gestor
          - name: cnpj_auditor
          - name: auditor
          - name: cnpj_custodiante
          - name: custodiante
          - name: cnpj_controlador
          - name: controlador
          - name: invest_cempr_exter
          - name: classe_anbima

      - name: cvm_funds
        description: Funds under RCVM 175, one row per registration and manager.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: registro_fundo(?!_classe)
              if_missing: keep
        columns:
          - name: id_registro_fundo
          - name: cnpj_fundo
          - name: codigo_cvm
          - name: data_registro
          - name: data_constituicao
          - name: tipo_fundo
          - name: denominacao_social
          - name: data_cancelamento
          - name: situacao
          - name: data_inicio_situacao
          - name: data_adaptacao_rcvm175
          - name: data_inicio_exercicio_social
          - name: data_fim_exercicio_social
          - name: patrimonio_liquido
          - name: data_patrimonio_liquido
          - name: diretor
          - name: cnpj_administrador
          - name: administrador
          - name: tipo_pessoa_gestor
          - name: cpf_cnpj_gestor
          - name: gestor

      - name: cvm_fund_classes
        description: One row per class of a fund's shares.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: registro_classe
              if_missing: keep
        columns:
          - name: id_registro_fundo
          - name: id_registro_classe
          - name: cnpj_classe
          - name: codigo_cvm
          - name: data_registro
          - name: data_constituicao
          - name: data_inicio
          - name: tipo_classe
          - name: denominacao_social
          - name: situacao
          - name: data_inicio_situacao
          - name: classificacao
          - name: indicador_desempenho
          - name: classe_cotas
          - name: classificacao_anbima
          - name: tributacao_longo_prazo
          - name: entidade_investimento
          - name: permitido_aplicacao_cemporcento_exterior
          - name: classe_esg
          - name: forma_condominio
          - name: exclusivo
          - name: publico_alvo
          - name: patrimonio_liquido
          - name: data_patrimonio_liquido
          - name: cnpj_auditor
          - name: auditor
          - name: cnpj_custodiante
          - name: custodiante
          - name: cnpj_controlador
          - name: controlador

      - name: cvm_fund_subclasses
        description: One row per subclass. Having no CNPJ, they own nothing, and no model reads them.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: registro_subclasse
              if_missing: keep
              may_be_empty: true
        columns:
          - name: id_registro_classe
          - name: id_subclasse
          - name: codigo_cvm
          - name: data_constituicao
          - name: data_inicio
          - name: denominacao_social
          - name: situacao
          - name: data_inicio_situacao
          - name: forma_condominio
          - name: exclusivo
          - name: publico_alvo
          - name: previdenciario
          - name: exclusivo_inr
          - name: exclusivo_previdencia_complementar

  - name: cvm_proceedings
    description: Sanctioning proceedings and their defendants. Being a defendant is no conviction.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          <<: *cvm
          evidence: report
          schedule: 20 4 * * *
          fetch:
            - kind: url
              urls: "{base_url}/PROCESSO/SANCIONADOR/DADOS/processo_sancionador.zip"
          builds: [proceedings, defendants]
    tables:
      - name: cvm_proceedings
        description: One row per proceeding.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: processo_sancionador(?!_acusado)
        columns:
          - name: nup
          - name: objeto
          - name: ementa
          - name: data_abertura
          - name: componente_organizacional_instrucao
          - name: fase_atual
          - name: subfase_atual
          - name: local_atual
          - name: data_ultima_movimentacao

      - name: cvm_defendants
        description: One row per defendant in a proceeding. It has no key, and no tax numbers.
        config:
          meta:
            porteira:
              layout: *cvm_csv
              files: acusado
        columns:
          - name: nup
          - name: nome_acusado
          - name: situacao
          - name: data_situacao
