"""CSVs and workbooks of permits land as their cells, or are refused with the cause."""

import csv
import gzip
import json

import jinja2.meta
import pytest

from porteira.core.errors import PorteiraError
from support.declared import zipped
from support.home import PROJECT, Home
from support.permit_files import land, write_files
from support.workbooks import workbook_bytes

SUMS = "UF ORIGEM;MUNICÍPIO ORIGEM;UF DESTINO;MUNICÍPIO DESTINO;MÊS;ESPÉCIE;FINALIDADE;SEXO;QNT\n"
PARA = (
    "situacao_gta,taxonomia,finalidade,origem_codigo_estabelecimento,origem_cidade_nome,"
    "destinatario_codigo_estabelecimento,destinatario_cidade_nome"
)
REFUSED = {
    "cut.csv": (b"uf,serie,num\nPA,Q,1\nPA,Q", "row 2 has 2 columns where 3"),
    "quote.csv": (b'uf,serie,num\nPA,Q,"1\nPA,Q,2\n', "row 1 opens a quote"),
    "other.csv": (b"name,age\nAna,3\n", "lacks a permit number"),
    "sums.csv": (f"{SUMS}MT;SINOP;MT;SINOP;07/2026;BOVINO;ABATE;M;9\n".encode(), "file of sums"),
    "renamed.csv": (f"num,dataEmissao,{PARA}\n".encode(), "a permit number, `gta_numero`"),
    "twice.csv": (b"uf,UF,num\nPA,MT,1\n", "more than one column for uf"),
    "wider.csv": (b"uf,num\nPA,1\nuf,num,serie\nPA,2,Q\n", "lines 1 and 3 look like two"),
    "swapped.csv": (b"num,origem_id,dest_id\n1,7,8\nnum,dest_id,origem_id\n2,8,7\n", "second head"),
    "sorted.csv": (b"1,12345678909\nnum,origem_id\n", "line 1 looks like data"),
    "long.csv": (b"uf,num\n" + b"x" * 9_000_000 + b",1\n", "row 1 is over 2 MB"),
    "cut.xlsx": (workbook_bytes({"a": [["uf", "num"]]})[:-40], "it is not a readable XLSX"),
    "no_header.xlsx": (
        workbook_bytes({"a": [["uf", "num"], ["PA", 1]], "b": [["PA", 2, "Q", "BOVINO"]]}),
        "sheet 'b': its header fits no layout",
    ),
    "download.zip": (zipped({"a.csv": "uf,num\nPA,1\n", "b.json": "[]"}), "it holds b.json"),
}


def records(home):
    found = home.rows("select source_path, record from raw.gtas_2026_09 order by all")
    return [(path, json.loads(record)) for path, record in found]


def test_a_table_that_would_be_misread_is_refused_with_the_cause(tmp_path, capsys):
    folder = write_files(tmp_path / "in", {name: text for name, (text, _) in REFUSED.items()})
    with pytest.raises(PorteiraError, match="Nothing was landed"):
        land(Home(tmp_path / "home"), folder)
    lines = [line.split(": ", 2) for line in capsys.readouterr().err.splitlines()]
    reasons = {line[1]: line[2] for line in lines if line[0] in ("Corrupt", "Refused")}
    assert set(reasons) == set(REFUSED)
    for name, reason in reasons.items():
        assert REFUSED[name][1] in reason, name
        assert str(tmp_path) not in reason


def test_an_unknown_header_is_not_called_corrupt(tmp_path, capsys):
    with pytest.raises(PorteiraError, match="fit no layout") as error:
        land(Home(tmp_path / "home"), write_files(tmp_path / "in", {"a.csv": SUMS.encode()}))
    said = capsys.readouterr().err + str(error.value)
    assert "seeds/gta/gta_layouts.csv" in said
    assert "corrupt" not in said.lower()


def test_cells_land_unchanged_however_the_table_was_saved(tmp_path):
    header = ["uf", "serie", "num", "codigoOrigem", "origem_nome"]
    cells = [["PA", "NA", "007", "15.073.000.123", 'Sítio "A", B\nC'], ["MT", "", "8", "", "Y "]]
    first = 'PA,"NA",007,15.073.000.123,"Sítio ""A"", B\nC"\n'
    plain = f"{','.join(header)}\n{first}MT,,8,,Y \n"
    book = workbook_bytes(
        {"cover": [["Permits"]], "a": [["2026"], header, cells[0]], "b": [header, cells[1]]}
    )
    files = {
        "plain.csv": plain.encode(),
        "r.csv": f'"",{",".join(header)}\n"1",{first}"2",MT,NA,8,NA,Y \n'.encode(),
        "excel.csv": (
            f"Permits of 2026;;;;\r\n\r\n{';'.join(header)}\r\n"
            'PA;"NA";007;15.073.000.123;"Sítio ""A"", B\nC"\r\n;;;;\r\n\r\nMT;;8;;Y \r\n'
        ).encode("cp1252"),
        "joined.csv": plain.replace(
            "\nMT", f"\n \n\ufeff{','.join(header).upper()}\r\nMT"
        ).encode(),
        "titled.csv": f'"Permits\nof\n2026"\n{plain}'.encode("utf-16"),
        "packed.csv.gz": gzip.compress(plain.encode()),
        "book.xlsx": book,
        "book.zip": zipped({"in/book.xlsx": book, "leia-me.pdf": "%PDF"}),
    }
    home = Home(tmp_path / "home")
    land(home, write_files(tmp_path / "in", files | {"~$book.xlsx": b"lock"}))
    assert records(home) == [
        (name, {"table_row": 1, "layout": "api", "header": header, "cells": row})
        for name in sorted(files)
        for row in reversed(cells)
    ]


@pytest.mark.parametrize(("layout", "macro"), [("api", "download"), ("historical", "historical")])
def test_a_csv_may_have_every_key_that_the_models_read(layout, macro):
    asked = []
    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    text = (PROJECT / f"macros/gta/parse_{macro}.sql").read_text()
    called = jinja2.meta.find_undeclared_variables(environment.parse(text))
    macros = dict.fromkeys(called, lambda *_, **__: "") | {
        "permit_ends": lambda: ["origin", "destination"],
        "permit_records": lambda raw, keys: asked.extend(keys),
    }
    getattr(environment.from_string(text, macros).module, f"parse_{macro}")("raw")
    with (PROJECT / "seeds/gta/gta_layouts.csv").open(encoding="utf-8") as seed:
        listed = [row["field"] for row in csv.DictReader(seed) if row["layout"] == layout]
    assert sorted(asked) == sorted(listed)
