"""The publishers' delimited files, byte for byte: names, headers, encodings, quotes, line ends."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal

from porteira.sample.lists.cast import RELEASE

# Values by header, as the publisher spells it. A column that is left out is empty.
Row = Mapping[str, str]
# Contents by file name.
Files = dict[str, bytes]


@dataclass(frozen=True)
class PublishedFile:
    file_name: str
    header: str
    encoding: str = "cp1252"
    separator: str = ";"
    quoting: Literal["all", "none"] = "none"
    line_end: str = "\r\n"
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()

    def file(self, rows: Iterable[Row], release: date = RELEASE) -> Files:
        name = self.file_name.format(day=f"{release:%Y%m%d}", month=f"{release:%Y%m}")
        return {name: self._render(rows)}

    def _render(self, rows: Iterable[Row]) -> bytes:
        headings = self.header.split(self.separator)
        # TCU's header ends with a separator that its rows lack.
        columns = [heading for heading in headings if heading]
        lines = [*self.above, self._line(headings)]
        for row in rows:
            if unknown := row.keys() - set(columns):
                raise ValueError(f"{self.file_name} has no column {sorted(unknown)}")
            lines.append(self._line(row.get(column, "") for column in columns))
        return "".join(line + self.line_end for line in (*lines, *self.below)).encode(self.encoding)

    def _line(self, values: Iterable[str]) -> str:
        if self.quoting == "all":
            values = ('"' + value.replace('"', '""') + '"' for value in values)
        return self.separator.join(values)


def zipped(name: str, files: Files) -> Files:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as entries:
        for entry, content in files.items():
            dated = zipfile.ZipInfo(entry, (RELEASE.year, RELEASE.month, RELEASE.day, 12, 0, 0))
            entries.writestr(dated, content, zipfile.ZIP_DEFLATED)
    return {name: archive.getvalue()}


_SANCTIONED = (
    "CADASTRO;CÓDIGO DA SANÇÃO;TIPO DE PESSOA;CPF OU CNPJ DO SANCIONADO;NOME DO SANCIONADO"
)
_SANCTION_DATES = "DATA INÍCIO SANÇÃO;DATA FINAL SANÇÃO;DATA PUBLICAÇÃO;PUBLICAÇÃO"
_SANCTIONER = (
    "ÓRGÃO SANCIONADOR;UF ÓRGÃO SANCIONADOR;ESFERA ÓRGÃO SANCIONADOR;FUNDAMENTAÇÃO LEGAL;"
    "DATA ORIGEM INFORMAÇÃO;ORIGEM INFORMAÇÕES;OBSERVAÇÕES"
)
CEIS = PublishedFile(
    "{day}_CEIS.csv",
    f"{_SANCTIONED};NOME INFORMADO PELO ÓRGÃO SANCIONADOR;RAZÃO SOCIAL - CADASTRO RECEITA;"
    f"NOME FANTASIA - CADASTRO RECEITA;NÚMERO DO PROCESSO;CATEGORIA DA SANÇÃO;{_SANCTION_DATES};"
    "DETALHAMENTO DO MEIO DE PUBLICAÇÃO;DATA DO TRÂNSITO EM JULGADO;ABRAGÊNCIA DA SANÇÃO;"
    f"{_SANCTIONER}",
    quoting="all",
)
CNEP = PublishedFile(
    "{day}_CNEP.csv",
    CEIS.header.replace("CATEGORIA DA SANÇÃO;", "CATEGORIA DA SANÇÃO;VALOR DA MULTA;"),
    quoting="all",
)
CEAF = PublishedFile(
    "{day}_Expulsoes.csv",
    f"{_SANCTIONED};CATEGORIA DA SANÇÃO;NÚMERO DO DOCUMENTO;NÚMERO DO PROCESSO;{_SANCTION_DATES};"
    "DETALHAMENTO  DO MEIO DE PUBLICAÇÃO;DATA DO TRÂNSITO EM JULGADO;ABRAGÊNCIA DA SANÇÃO;"
    f"CARGO EFETIVO;FUNÇÃO OU CARGO DE CONFIANÇA;ÓRGÃO DE LOTAÇÃO;{_SANCTIONER}",
    quoting="all",
)
CEPIM = PublishedFile(
    "{day}_CEPIM.csv",
    "CNPJ ENTIDADE;NOME ENTIDADE;NÚMERO CONVÊNIO;ÓRGÃO CONCEDENTE;MOTIVO DO IMPEDIMENTO",
    quoting="all",
)
PEP = PublishedFile(
    "{month}_PEP.csv",
    "CPF;Nome_PEP;Sigla_Função;Descrição_Função;Nível_Função;Nome_Órgão;Data_Início_Exercício;"
    "Data_Fim_Exercício;Data_Fim_Carência",
    quoting="all",
)
LENIENCY_NAME = "RAZÃO SOCIAL \N{EN DASH} CADASTRO RECEITA"
LENIENCY_AGREEMENTS = PublishedFile(
    "{day}_Acordos.csv",
    f"ID DO ACORDO;CNPJ DO SANCIONADO;{LENIENCY_NAME};NOME FANTASIA \N{EN DASH} CADASTRO RECEITA;"
    "DATA DE INÍCIO DO ACORDO;DATA DE FIM DO ACORDO;SITUAÇÃO DO ACORDO DE LENIÊNICA;"
    "DATA DA INFORMAÇÃO;NÚMERO DO PROCESSO;TERMOS DO ACORDO;ÓRGÃO SANCIONADOR",
    quoting="all",
)
LENIENCY_EFFECTS = PublishedFile(
    "{day}_Efeitos.csv", "ID DO ACORDO;EFEITO DO ACORDO DE LENIENCIA;COMPLEMENTO", quoting="all"
)

_TCU_PARTY = "Nome|CPF/CNPJ|UF|Município|Processo|Link do processo"
TCU_DEBARRED = PublishedFile(
    "inidoneos.csv",
    f"{_TCU_PARTY}|Acórdão|Data do acórdão|Link dos acórdãos|Trânsito em julgado|"
    "Data final da sanção|",
    separator="|",
    above=("sep=|",),
)
TCU_DISQUALIFIED = PublishedFile(
    "inabilitados.csv", TCU_DEBARRED.header, separator="|", above=("sep=|",)
)
TCU_ACCOUNTS = PublishedFile(
    "contas_irregulares.csv",
    f"{_TCU_PARTY}|Acórdãos|Trânsito em julgado|",
    separator="|",
    above=("sep=|",),
)

FORCED_LABOUR = PublishedFile(
    "cadastro_de_empregadores.csv",
    "ID;Ano da ação fiscal;UF;Empregador;CNPJ/CPF;Estabelecimento;Trabalhadores envolvidos;CNAE;"
    "Decisão administrativa de procedência;Inclusão no Cadastro de Empregadores",
    above=("Cadastro de Empregadores (dados inventados);;;;;;;;;", ""),
    below=("(*1) Nota de rodapé inventada;;;;;;;;;", "Fim da lista"),
)

EMBARGOES = PublishedFile(
    "termo_de_embargo.csv",
    "SEQ_TAD;DES_STATUS_FORMULARIO;DES_STATUS_FORMULARIO_AIE;SIT_CANCELADO;NUM_TAD;SER_TAD;"
    "COD_SUBSTITUICAO;DAT_EMBARGO;DAT_IMPRESSAO;FORMA_ENTREGA;NUM_PESSOA_EMBARGO;NOME_EMBARGADO;"
    "CPF_CNPJ_EMBARGADO;NUM_PROCESSO;DES_TAD;COD_MUNICIPIO;MUNICIPIO;UF;DES_LOCALIZACAO;"
    "NUM_LONGITUDE_TAD;NUM_LATITUDE_TAD;DETER_PRODES;ID_POLIGONO;EMBARGA_POLIGONO;"
    "QTD_AREA_EMBARGADA;NOME_IMOVEL;TIPO_AREA;GEOM_AREA_EMBARGADA;DAT_ULT_ALTER_GEOM;"
    "UNID_APRESENTACAO;UNID_CONTROLE;SIT_DESEMBARGO;TIPO_DESEMBARGO;DAT_DESEMBARGO;DES_DESEMBARGO;"
    "SEQ_AUTO_INFRACAO;NUM_AUTO_INFRACAO;SEQ_NOTIFICACAO;SEQ_ACAO_FISCALIZATORIA;"
    "CD_ACAO_FISCALIZATORIA;OPERACAO;SEQ_ORDEM_FISCALIZACAO;ORDEM_FISCALIZACAO;UNID_ORDENADORA;"
    "SEQ_SOLICITACAO_RECURSO;SOLICITACAO_RECURSO;OPERACAO_SOL_RECURSO;DAT_ULT_ALTERACAO;"
    "TIPO_ALTERACAO;JUSTIFICATIVA_ALTERACAO;ULTIMA_ATUALIZACAO_RELATORIO",
    encoding="utf-8-sig",
    quoting="all",
    line_end="\n",
)

SIF = PublishedFile(
    "sigsifestabelecimentosregistradosnosif.csv",
    "CPF_CNPJ;RAZAO_SOCIAL;NOME_FANTASIA;NR_SIF;DATA_RESERVA;DT_REGISTRO;NUMERO_PROCESSO;SITUACAO;"
    "LOGRADOURO;BAIRRO;CEP;MUNICIPIO;UF;TELEFONE;EMAIL;AREA_CATEGORIA;CATEGORIA_CLASSE;"
    "DATA_OCORRENCIA;DESCRICAO_OCORRENCIA",
    encoding="utf-8",
)

CVM_COMPANIES = PublishedFile(
    "cad_cia_aberta.csv",
    "CNPJ_CIA;DENOM_SOCIAL;DENOM_COMERC;DT_REG;DT_CONST;DT_CANCEL;MOTIVO_CANCEL;SIT;DT_INI_SIT;"
    "CD_CVM;SETOR_ATIV;TP_MERC;CATEG_REG;DT_INI_CATEG;SIT_EMISSOR;DT_INI_SIT_EMISSOR;"
    "CONTROLE_ACIONARIO;TP_ENDER;LOGRADOURO;COMPL;BAIRRO;MUN;UF;PAIS;CEP;DDD_TEL;TEL;DDD_FAX;FAX;"
    "EMAIL;TP_RESP;RESP;DT_INI_RESP;LOGRADOURO_RESP;COMPL_RESP;BAIRRO_RESP;MUN_RESP;UF_RESP;"
    "PAIS_RESP;CEP_RESP;DDD_TEL_RESP;TEL_RESP;DDD_FAX_RESP;FAX_RESP;EMAIL_RESP;CNPJ_AUDITOR;AUDITOR",
)
CVM_LEGACY_FUNDS = PublishedFile(
    "cad_fi.csv",
    "TP_FUNDO;CNPJ_FUNDO;DENOM_SOCIAL;DT_REG;DT_CONST;CD_CVM;DT_CANCEL;SIT;DT_INI_SIT;DT_INI_ATIV;"
    "DT_INI_EXERC;DT_FIM_EXERC;CLASSE;DT_INI_CLASSE;RENTAB_FUNDO;CONDOM;FUNDO_COTAS;"
    "FUNDO_EXCLUSIVO;TRIB_LPRAZO;PUBLICO_ALVO;ENTID_INVEST;TAXA_PERFM;INF_TAXA_PERFM;TAXA_ADM;"
    "INF_TAXA_ADM;VL_PATRIM_LIQ;DT_PATRIM_LIQ;DIRETOR;CNPJ_ADMIN;ADMIN;PF_PJ_GESTOR;"
    "CPF_CNPJ_GESTOR;GESTOR;CNPJ_AUDITOR;AUDITOR;CNPJ_CUSTODIANTE;CUSTODIANTE;CNPJ_CONTROLADOR;"
    "CONTROLADOR;INVEST_CEMPR_EXTER;CLASSE_ANBIMA",
)
CVM_FUNDS = PublishedFile(
    "registro_fundo.csv",
    "ID_Registro_Fundo;CNPJ_Fundo;Codigo_CVM;Data_Registro;Data_Constituicao;Tipo_Fundo;"
    "Denominacao_Social;Data_Cancelamento;Situacao;Data_Inicio_Situacao;Data_Adaptacao_RCVM175;"
    "Data_Inicio_Exercicio_Social;Data_Fim_Exercicio_Social;Patrimonio_Liquido;"
    "Data_Patrimonio_Liquido;Diretor;CNPJ_Administrador;Administrador;Tipo_Pessoa_Gestor;"
    "CPF_CNPJ_Gestor;Gestor",
)
CVM_CLASSES = PublishedFile(
    "registro_classe.csv",
    "ID_Registro_Fundo;ID_Registro_Classe;CNPJ_Classe;Codigo_CVM;Data_Registro;Data_Constituicao;"
    "Data_Inicio;Tipo_Classe;Denominacao_Social;Situacao;Data_Inicio_Situacao;Classificacao;"
    "Indicador_Desempenho;Classe_Cotas;Classificacao_Anbima;Tributacao_Longo_Prazo;"
    "Entidade_Investimento;Permitido_Aplicacao_CemPorCento_Exterior;Classe_ESG;Forma_Condominio;"
    "Exclusivo;Publico_Alvo;Patrimonio_Liquido;Data_Patrimonio_Liquido;CNPJ_Auditor;Auditor;"
    "CNPJ_Custodiante;Custodiante;CNPJ_Controlador;Controlador",
)
CVM_SUBCLASSES = PublishedFile(
    "registro_subclasse.csv",
    "ID_Registro_Classe;ID_Subclasse;Codigo_CVM;Data_Constituicao;Data_Inicio;Denominacao_Social;"
    "Situacao;Data_Inicio_Situacao;Forma_Condominio;Exclusivo;Publico_Alvo;Previdenciario;"
    "Exclusivo_INR;Exclusivo_Previdencia_Complementar",
)
CVM_PROCEEDINGS = PublishedFile(
    "processo_sancionador.csv",
    "NUP;Objeto;Ementa;Data_Abertura;Componente_Organizacional_Instrucao;Fase_Atual;Subfase_Atual;"
    "Local_Atual;Data_Ultima_Movimentacao",
)
CVM_DEFENDANTS = PublishedFile(
    "processo_sancionador_acusado.csv", "NUP;Nome_Acusado;Situacao;Data_Situacao"
)

_REGULATION = " ".join(
    f"Regulation_{part}"
    for part in (
        *("Type", "OrganisationType", "PublicationDate", "EntryIntoForceDate"),
        *("NumberTitle", "Programme", "PublicationUrl"),
    )
)
_DETAIL = f"LogicalId RegulationLanguage Remark {_REGULATION}"
_COUNTRY = f"CountryIso2Code CountryDescription {_DETAIL}"
_EU_GROUPS = {
    "Entity": "LogicalId EU_ReferenceNumber UnitedNationId DesignationDate DesignationDetails "
    f"Remark SubjectType SubjectType_ClassificationCode {_REGULATION}",
    "NameAlias": "LastName FirstName MiddleName WholeName NameLanguage Gender Title Function "
    + _DETAIL,
    "Address": f"City Street PoBox ZipCode Region Place AsAtListingTime ContactInfo {_COUNTRY}",
    "BirthDate": "BirthDate Day Month Year YearRangeFrom YearRangeTo Circa CalendarType ZipCode "
    f"Region Place City {_COUNTRY}",
    "Identification": "Number Diplomatic KnownExpired KnownFalse ReportedLost RevokedByIssuer "
    "IssuedBy IssuedDate ValidFrom ValidTo LatinNumber NameOnDocument TypeCode TypeDescription "
    f"Region {_COUNTRY}",
    "Citizenship": f"Region {_COUNTRY}",
}
EU = PublishedFile(
    "csvFullSanctionsList_1_1.csv",
    "fileGenerationDate;"
    + ";".join(f"{group}_{name}" for group, names in _EU_GROUPS.items() for name in names.split()),
    encoding="utf-8-sig",
)
