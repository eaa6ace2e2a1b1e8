"""The UN's, OFAC's and the EU's lists, which name one invented person and one company alike."""

from collections.abc import Iterable, Sequence

from porteira.sample.lists import layouts
from porteira.sample.lists.cast import CONTRACTOR, RELEASE, Cast
from porteira.sample.lists.layouts import Files

_UN_LIST = f"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<CONSOLIDATED_LIST xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
dateGenerated="{RELEASE}T12:00:09.554Z">
  <INDIVIDUALS>
    <INDIVIDUAL>
      <DATAID>9900001</DATAID>
      <VERSIONNUM>1</VERSIONNUM>
      <FIRST_NAME>ZORBAN</FIRST_NAME>
      <SECOND_NAME>INVENTADOV </SECOND_NAME>
      <THIRD_NAME/>
      <UN_LIST_TYPE>Invented</UN_LIST_TYPE>
      <REFERENCE_NUMBER>ZZi.001 </REFERENCE_NUMBER>
      <LISTED_ON>2016-10-13-04:00</LISTED_ON>
      <NAME_ORIGINAL_SCRIPT>Зорбан Инвентадов</NAME_ORIGINAL_SCRIPT>
      <COMMENTS1>An invented person &amp; no one real.</COMMENTS1>
      <NATIONALITY><VALUE>Atlantis</VALUE><VALUE>Utopia</VALUE></NATIONALITY>
      <LIST_TYPE><VALUE>UN List</VALUE></LIST_TYPE>
      <INDIVIDUAL_ALIAS><QUALITY>Good</QUALITY><ALIAS_NAME>Zorbán Fictif</ALIAS_NAME>
      </INDIVIDUAL_ALIAS>
      <INDIVIDUAL_ALIAS><QUALITY>Low</QUALITY><ALIAS_NAME>Zorro</ALIAS_NAME></INDIVIDUAL_ALIAS>
      <INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS>
      <INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>EXACT</TYPE_OF_DATE><YEAR>1971</YEAR>
      </INDIVIDUAL_DATE_OF_BIRTH>
      <INDIVIDUAL_DOCUMENT><TYPE_OF_DOCUMENT>Passport</TYPE_OF_DOCUMENT>
        <NUMBER>Atlantis number ZZ 000123</NUMBER></INDIVIDUAL_DOCUMENT>
      <INDIVIDUAL_DOCUMENT><TYPE_OF_DOCUMENT>National Identification Number</TYPE_OF_DOCUMENT>
        <NUMBER>99000456</NUMBER></INDIVIDUAL_DOCUMENT>
      <INDIVIDUAL_DOCUMENT/>
    </INDIVIDUAL>
  </INDIVIDUALS>
  <ENTITIES>
    <ENTITY>
      <DATAID>9900002</DATAID>
      <VERSIONNUM>1</VERSIONNUM>
      <FIRST_NAME>NOWHERE TRADING COMPANY</FIRST_NAME>
      <UN_LIST_TYPE>Invented</UN_LIST_TYPE>
      <REFERENCE_NUMBER>ZZe.001</REFERENCE_NUMBER>
      <LISTED_ON>2014-06-30</LISTED_ON>
      <ENTITY_ALIAS><QUALITY>f.k.a.</QUALITY><ALIAS_NAME>Nulle Part Négoce</ALIAS_NAME>
      </ENTITY_ALIAS>
      <ENTITY_ADDRESS><COUNTRY>Atlantis</COUNTRY></ENTITY_ADDRESS>
    </ENTITY>
  </ENTITIES>
</CONSOLIDATED_LIST>
"""


def un(_: Cast) -> Files:
    return {"consolidated.xml": _UN_LIST.encode()}


def _ofac_file(rows: Iterable[Sequence[int | str | None]]) -> bytes:
    def cell(value: int | str | None) -> str:
        return f'"{value}"' if isinstance(value, str) else str(value or "-0- ")

    return "".join(",".join(map(cell, row)) + "\r\n" for row in rows).encode() + b"\x1a"


def ofac(_: Cast) -> Files:
    # Long enough to be cut in the middle of the alias.
    remarks = "Invented remark; " * 58 + "a.k.a. 'THE PHANTOM'."
    tax_id = f"Tax ID No. {CONTRACTOR.punctuated} (Brazil)."
    parties = [
        (99001, "INVENTADOV, Zorban", "individual", "SDGT] [INVENTED", remarks[:1000]),
        (99002, "NOWHERE TRADING COMPANY", None, "INVENTED", None),
        (99003, "GHOST OF THE SEAS", "vessel", "INVENTED", None),
        (99004, "CONSTRUCOES HIPOTETICAS LTDA", None, "INVENTED", tax_id),
    ]
    aliases = [(99001, 1, "aka", "FICTIF, Zorban", None), (99002, 2, "fka", "NOWHERE LTD.", None)]
    return {
        "sdn.csv": _ofac_file((*party[:4], *[None] * 7, party[4]) for party in parties),
        "alt.csv": _ofac_file(aliases),
        "add.csv": _ofac_file([(99002, 1, "1, No Such Street", "Poseidonia", "Atlantis", None)]),
        "sdn_comments.csv": _ofac_file([(99001, remarks[1000:])]),
    }


def eu(_: Cast) -> Files:
    def party(number: int, kind: str, designated: str) -> dict[str, str]:
        return {
            "fileGenerationDate": f"{RELEASE:%d/%m/%Y}",
            "Entity_LogicalId": str(number),
            "Entity_EU_ReferenceNumber": f"EU.{number}.00",
            "Entity_DesignationDate": designated,
            "Entity_SubjectType": kind[0].upper(),
            "Entity_SubjectType_ClassificationCode": kind,
            "Entity_Regulation_PublicationDate": "2025-01-31",
            "Entity_Regulation_Programme": "INV",
        }

    def name(number: int, whole_name: str, language: str = "") -> dict[str, str]:
        return {
            "NameAlias_LogicalId": str(number),
            "NameAlias_WholeName": whole_name,
            "NameAlias_NameLanguage": language,
        }

    person, company = party(990001, "person", "2016-10-20"), party(990002, "enterprise", "")
    rows = [
        person | name(1, "Зорбан Инвентадов", "BG"),
        person | name(2, "Zorban Inventadov"),
        person | {"Citizenship_CountryDescription": "ATLANTIS", "Citizenship_LogicalId": "3"},
        company | name(4, "Nowhere Trading Company", "EN"),
    ]
    return layouts.EU.file(rows)
