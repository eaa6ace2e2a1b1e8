import codecs
import csv
import gzip
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from porteira.core.errors import PorteiraError
from support.declared import landed, source, table, write, zipped
from support.workbooks import workbook_bytes

ROWS = [("1", "Ação"), ("2", "São João")]
CLEAN = "id;name\n1;Ação\n2;São João\n"


def layout(**options):
    return {"format": "csv", "delimiter": ";"} | options


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN.replace("\n", "\r\n", 2), {}),
        (CLEAN.replace("\n", "\r"), {}),
        (CLEAN.rstrip(), {}),
        (CLEAN + "\x1a", {}),
        (" NÁME ; I d\nAção;1\nSão João;2\n", {}),
        ("Relação de coisas;\n\nid;name\n\n1;Ação\n;\n  \n2;São João\n;;;\n", {}),
        ("sep=|\nid|name|\n1|Ação\n2|São João\n", {"delimiter": "|"}),
        ("id;name;\n1;Ação;\n2;São João;\n", {}),
        (CLEAN.replace(";", "\t"), {"delimiter": [",", "\t"]}),
        (f"Cadastro\n{CLEAN}\n(*1) Decisão judicial;\nFonte", {"rows_match": r"^\d+;"}),
        (CLEAN.encode("latin-1"), {"encoding": "latin-1"}),
        (codecs.BOM_UTF8 + CLEAN.encode(), {"encoding": "latin-1"}),
        (CLEAN.encode("utf-16"), {}),
        (CLEAN.encode("latin-1"), {}),
        (CLEAN, {"encoding": "latin-1"}),
        (CLEAN.replace(";", ","), {}),
        (CLEAN.replace("2;", "ID;Name\n2;"), {}),
        ('"1";"Ação"\n"2";"São João"\n', {"header": False}),
        ("sep=;\r\n1;Ação\r\n2;São João\r\n", {"header": False, "delimiter": [",", ";"]}),
        ("id;name;;\n1;Ação;\n2;São João;\n", {}),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content, options):
    declared = source(table(layout=layout(**options)))
    assert landed(tmp_path, declared, {"things.csv": content}) == ROWS


@pytest.mark.parametrize(
    "files",
    [
        {"any.zip": zipped({"a/things.csv": CLEAN, "notes.txt": "x", "__MACOSX/things.csv": "x"})},
        {"things.zip": zipped({"K3241.DATA": CLEAN})},
        {"things.zip": zipped({"things.csv": CLEAN}), "things.csv": CLEAN},
        {"things.csv.gz": gzip.compress(CLEAN.encode())},
        {"things.csv": gzip.compress(CLEAN.encode())},
        {"any.zip": zipped({"things.csv.GZ": gzip.compress(CLEAN.encode())})},
    ],
)
def test_a_file_is_found_once_however_it_is_packed(tmp_path, files):
    assert landed(tmp_path, source(), files) == ROWS


def test_odd_bytes_lose_no_row_and_no_accent(tmp_path):
    declared = source(table(layout=layout(encoding="latin-1"), read_from={"name": "razão social"}))
    content = b'id;RAZ\xc3O \x96 SOCIAL\n1;"SALA\x00 1"\n2;"\x00"\n3;"A\x8f\xc7\xc3O \x96 X"\n'
    assert landed(tmp_path, declared, {"things": content}) == [
        ("1", "SALA 1"),
        ("2", None),
        ("3", "A\x8fÇÃO \N{EN DASH} X"),
    ]


def test_without_quoting_a_quote_is_an_ordinary_character(tmp_path):
    declared = source(table(layout=layout(quote=None, nulls="-0- ")))
    content = 'id;name\n1;"A" FRENTE\n2;"aberta\n3;-0- \n4;NULL\n5; -0- \n'
    assert landed(tmp_path, declared, {"things": content}) == [
        ("1", '"A" FRENTE'),
        ("2", '"aberta'),
        ("3", None),
        ("4", "NULL"),
        ("5", None),
    ]


def test_an_unquoted_file_saved_by_a_spreadsheet_keeps_its_values(tmp_path):
    rows = [("1", 'BLOCO "C"'), ("2", '"B" FUNDOS'), ("3", '"Centro"'), ("4", None), ("5", '2"')]
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows([("id", "name"), *rows])
    published = "id;name\n" + "".join(f"{code};{name or ''}\n" for code, name in rows)
    declared = source(table(layout=layout(quote=None)))
    assert landed(tmp_path / "saved", declared, {"things": saved.getvalue()}) == rows
    assert landed(tmp_path / "published", declared, {"things": published}) == rows


def test_a_field_longer_than_a_block_is_whole(tmp_path):
    polygon = "-55.1 -9.2,\n" * 800_000
    rows = landed(tmp_path, source(), {"things": f'id;name\n1;"{polygon}"\n2;x\n'})
    assert rows == [("1", polygon), ("2", "x")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id;nome\n1;a\n", "Missing columns: name. New columns: nome"),
        ("id;name;NAME\n1;a;b\n", "column name twice"),
        ("id;name\n1;a\n2;b;c\n", "row 2 has 3 columns where 2 are expected"),
        ("id;name\n1;a\n2\n", "row 2 has 1 columns"),
        ('id;name\n1;"a"\n2;"cut sho', "row 2 opens a quote that never closes"),
        ('id;name\n1;"a\n2;"b"\n3;c\n', "row 1 has a quote that does not close"),
        (CLEAN.encode() + b"3;Par\xe1\n", "is not utf-8 text"),
        ("id;name\n1;a\nname;id\nb;2\n", "row 2 is a second header"),
        ("id;name\n1;a;\n2;b;c\n", "row 2 has 3 columns where 2 are expected"),
        ("<html><body>Fora do ar</body></html>", "is a web page"),
        ("", "is empty"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_name_and_cause(tmp_path, content, message):
    with pytest.raises(PorteiraError, match=rf"things\.csv.*{message}"):
        landed(tmp_path, source(), {"things.csv": content})
    assert not list(tmp_path.rglob("*.parquet"))


def test_a_new_column_is_a_warning_and_an_optional_one_is_null(tmp_path, capsys):
    declared = source(table(optional_columns=["name"], ignored_columns=["year"]))
    assert landed(tmp_path, declared, {"things": "colour;id;year\nred;1;2026\n"}) == [("1", None)]
    assert "new columns, which are not landed: colour." in capsys.readouterr().err


def test_the_user_has_the_last_word_on_the_encoding(tmp_path):
    assert landed(tmp_path, source(), {"things": CLEAN}, encoding="latin-1")[0] == ("1", "AÃ§Ã£o")
    with pytest.raises(PorteiraError, match=r"is not utf-8 text.*--param encoding"):
        landed(tmp_path, source(), {"things": CLEAN.encode("latin-1")}, encoding="utf-8")


def test_every_sheet_of_a_workbook_lands_but_its_notes(tmp_path, capsys):
    sheets = {
        "cover": [["Fonte: cadastro"]],
        "north": [["Relação"], ["id", "name"], [1, "Ação"], ["(*) Decisão judicial"]],
        "south": [["NAME", "ID"], ["São João", 2]],
    }
    declared = source(table(layout=layout(rows_match=r"\d;")))
    assert landed(tmp_path, declared, {"things.xlsx": workbook_bytes(sheets)}) == ROWS
    assert "sheet 'cover' holds notes" in capsys.readouterr().err
    sheets["more"] = [[11222333000181, "Boi"]]
    with pytest.raises(PorteiraError, match="sheet 'more' does not fit"):
        landed(tmp_path, declared, {"things.xlsx": workbook_bytes(sheets)})


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"../things.csv": CLEAN}, "an entry outside its folder"),
        ({"/things.csv": CLEAN}, "an entry outside its folder"),
        ({"things.csv": "0" * 1_000_001}, "more than 1 MB"),
        ({f"things{n}": "" for n in range(1001)}, "more than 1,000 entries"),
    ],
)
def test_a_zip_past_its_bounds_is_refused(tmp_path, entries, message):
    with pytest.raises(PorteiraError, match=message):
        landed(tmp_path, source(max_file_mb=1), {"things.zip": zipped(entries)})


def test_no_changed_byte_of_a_zip_gives_other_rows_or_a_crash(tmp_path):
    whole = zipped({"things.csv": CLEAN})
    refused = 0
    for at in range(0, len(whole), 2):
        changed = whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]
        try:
            assert landed(tmp_path, source(), {"things.zip": changed}) == ROWS
        except PorteiraError as error:
            assert "things.zip" in str(error)
            refused += 1
    assert refused > len(CLEAN) / 2


def test_json_values_stay_as_they_were_written(tmp_path):
    declared = source(
        table(
            columns=["id", "fine", "city", "tags"],
            layout={"format": "json", "records": "value"},
            read_from={"city": "address.city"},
        )
    )
    content = """{"value": [
        {"ID": 12345678901234567890, "fine": 25000.10, "address": {"city": "Xinguara"},
         "tags": ["ç"]},
        {"ID": "007", "fine": null, "address": null, "tags": true}
    ]}"""
    assert landed(tmp_path, declared, {"things": content}) == [
        ("12345678901234567890", "25000.10", "Xinguara", '["ç"]'),
        ("007", None, None, "true"),
    ]
    with pytest.raises(PorteiraError, match="is not JSON"):
        landed(tmp_path, declared, {"things": content[:-5]})
    with pytest.raises(PorteiraError, match="nested too deeply"):
        landed(tmp_path, declared, {"things": "[" * 10**6})
    with pytest.raises(PorteiraError, match="no array of records under `value`"):
        landed(tmp_path, declared, {"things": json.dumps({"error": "busy"})})


def test_xml_children_that_repeat_are_joined_or_a_table_of_their_own(tmp_path):
    parties = table(
        columns=["id", "kind", "flags"],
        layout={"format": "xml", "records": ["people/person", "firms/firm"]},
        read_from={"kind": "name()", "flags": "flag/value"},
    )
    aliases = table(
        name="aliases",
        layout={"format": "xml", "records": "people/person/alias"},
        read_from={"id": "../ID", "name": "@whole"},
    )
    content = """<list xmlns="urn:invented">
        <people><person>
            <ID>1</ID><flag><value>BR</value><value/><value>UY</value></flag>
            <alias whole="Zé"/><alias whole="Zeca"/>
        </person></people>
        <firms><firm id="2"/></firms>
    </list>"""
    declared, files = source(parties, aliases), {"things.xml": content}
    assert landed(tmp_path, declared, files) == [("1", "person", "BR; UY"), ("2", "firm", None)]
    assert landed(tmp_path, declared, files, of=1) == [("1", "Zé"), ("1", "Zeca")]
    with pytest.raises(PorteiraError, match=r"Missing columns: flags\. New columns: .*nation"):
        landed(tmp_path, declared, {"things.xml": content.replace("flag", "nation")})


def test_xml_entities_are_not_expanded(tmp_path):
    declared = source(table(layout={"format": "xml", "records": "thing"}))
    content = '<!DOCTYPE l [<!ENTITY a "aaa">]><l><thing id="1" name="&a;"/></l>'
    with pytest.raises(PorteiraError, match="declares XML entities"):
        landed(tmp_path, declared, {"things.xml": content})


def test_landing_takes_no_more_memory_for_a_larger_file(tmp_path):
    script = """
import resource, sys
from pathlib import Path
from support.declared import source, Job, land_only

release = land_only(Path(sys.argv[1]), Job(source(), Path(sys.argv[1]) / "things.zip"))
print(release.total_rows, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    peaks = []
    for megabytes in (60, 300):
        folder = write(tmp_path / str(megabytes), {})
        with (
            zipfile.ZipFile(folder / "things.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z,
            z.open("things", "w") as entry,
        ):
            entry.write(b"id;name\n")
            entry.writelines([(b"1;" + b"x" * 997 + b"\n") * 1000] * megabytes)
        # A process starts with its parent's peak memory, so a shell stands in between.
        command = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", script, folder]
        output = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
        rows, peak = map(int, output.split())
        assert rows == megabytes * 1000
        peaks.append(peak)
    assert peaks[1] < 1.4 * peaks[0]
