import gzip
import io
import json

import jinja2.meta
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.permits.landing.permit_csv import KEYS
from support.home import PROJECT, Home
from support.permit_files import corrupt_among, land, landed, permits, write_files

PACKED = gzip.compress(permits(1))
CORRUPT = {
    "zero.json": (b"", "empty"),
    "blank.jsonl": (b" \n" * 500, "empty"),
    "comma.json": (b'[{"a":1},', "cut short"),
    "inner.json": (b'[{"a":[1]', "not valid JSON"),
    "page.json": (b"\n<!DOCTYPE html><html></html>", "HTML"),
    "error.json": (b'{"error":"expired token"}', "holds an object"),
    "scalars.json": (b"[1,null]", "no JSON object"),
    "nan.json": (b'[{"a":NaN}]', "NaN"),
    "twice.json": (b'[{"a":1}][{"a":2}]', "not valid JSON"),
    "zeros.json": (b'[{"a":1},' + bytes(100) + b'{"a":2}]', "not valid JSON"),
    "latin1.json": (b'[{"a":"Par\xe1"}]', "UTF-8"),
    "deep.json": (b'[{"a":' + b"[" * 1000 + b"]" * 1000 + b"}]", "nested over 1000"),
    "huge.json": (b'[{"a":"' + b"x" * 16_000_000 + b'"}]', "over 16 MB"),
    "cut.jsonl": (b'{"a":1}\n{"a":', "not valid JSON"),
    "cut.json.gz": (PACKED[:-12], "compression"),
    "checksum.json.gz": (PACKED[:-8] + bytes(4) + PACKED[-4:], "CRC"),
    "cut.csv": (b"uf,serie,num\nPA,Q,1\nPA,Q", "line 3 has 2 cells"),
    "quote.csv": (b'uf,serie,num\nPA,Q,"1\nPA,Q,2\n', "CSV"),
    "latin1.csv": (b"uf,num\n" + b"PA,1\n" * 5000 + b"Par\xe1,2\n", "not UTF-8"),
    "other.csv": (b"name,age\nAna,3\n", "no header"),
    "twice.csv": (b"uf,UF,num\nPA,MT,1\n", "more than one column for uf"),
    "last_comma.json": (b'[{"a":1},]', "a comma has no record after it"),
    "very_deep.json": (b'[{"a":' + b"[" * 10**6 + b"]" * 10**6 + b"}]", "nested over 1000"),
    "wider.csv": (b"uf,num\nPA,1\nuf,num,serie\nPA,2,Q\n", "lines 1 and 3 look like two"),
    "swapped.csv": (
        b"num,origem_id,dest_id\n1,7,8\nnum,dest_id,origem_id\n2,8,7\n",
        "second header",
    ),
    "sorted.csv": (b"1,12345678909\nnum,origem_id\n", "line 1 looks like data"),
    "american.csv": (b"num,dataEmissao\n1,3/4/2026\n2,7/20/2026\n", "holds 7/20/2026; write"),
    "either.csv": (b"num,dataEmissao\n1,3/4/2026\n2,11/12/2026\n", "3/4/2026; no date shows"),
    "serial.csv": (b"ID,TRANSPORT_DATE\nPAQ1,46223\n", "TRANSPORT_DATE holds 46223"),
    "month.csv": (b"num,dataEmissao\n1,20/jul/26\n", "day/month/year"),
    "rounded.csv": (b"num;dest_id\n1;1,14448E+13\n", "holds 1,14448E+13; a spreadsheet"),
    "long.csv": (b"uf,num\n" + b"x" * 2_000_001 + b",1\n", "length"),
    "cut.parquet": (b"PAR1 and no more", "not Parquet"),
}
SOUND = {
    "empty.json": b" [ ]\n",
    "marked.json": b"\xef\xbb\xbf" + permits(1) + b"\r\n" * 300,
    "words.json": b'[{"a":"NaN, \\" Infinity","b":"' + b"[" * 3000 + b'"}]',
    "wide.json": b'[{"a":[' + b"{}," * 3000 + b"{}]}]",
    "array.jsonl": permits(1, 2),
    "slip.csv": b"num,dataEmissao\n" + b"1,20/07/26 14:03\n1,2026-07-20\n" * 30 + b"2,7/20/2026\n",
    "day_first.csv": b"num,dataEmissao\n1,3/4/2026\n2,20/7/2026\n",
    "early_days.csv": b"num,dataEmissao\n1,03/04/2026\n2,11/12/2026\n",
    "long_cell.csv": b"num,origem_nome\n1," + b"x" * 200_000 + b"\n",
    "deep_enough.json": b'[{"a":' + b"[" * 999 + b"]" * 999 + b"}]",
}


def parquet(**columns):
    pq.write_table(pa.table(columns), buffer := io.BytesIO())
    return buffer.getvalue()


def test_every_corrupt_file_is_found_with_its_reason_and_no_sound_one(tmp_path):
    write_files(tmp_path, SOUND | {name: content for name, (content, _) in CORRUPT.items()})
    found = corrupt_among(sorted(tmp_path.iterdir()))
    assert {path.name for path in found} == set(CORRUPT)
    for path, reason in found.items():
        assert CORRUPT[path.name][1] in reason, path.name
        assert str(tmp_path) not in reason


@settings(max_examples=6)
@given(st.lists(st.dictionaries(st.text('a]"', max_size=2), st.lists(st.just({}), max_size=1))))
def test_an_array_cut_anywhere_is_corrupt(tmp_path_factory, records):
    whole, folder = json.dumps(records[:3]).encode(), tmp_path_factory.mktemp("cuts")
    write_files(folder, {f"{end}.json": whole[:end] for end in range(len(whole) + 1)})
    found = corrupt_among(folder.iterdir())
    assert sorted(int(path.stem) for path in found) == list(range(len(whole)))


def test_a_summary_may_be_any_whole_json(tmp_path):
    write_files(
        tmp_path, {"a.json": b"{}", "b.json": b"[1]", "c.json": b'{"a":', "d.json": b"\xff"}
    )
    found = corrupt_among(tmp_path.iterdir(), summaries=True)
    assert sorted(path.name for path in found) == ["c.json", "d.json"]


def test_every_format_lands(tmp_path, capsys):
    contents = {
        "A.JSON": permits(1),
        "lines.jsonl": b'{"num":2}\r\n\r\n {"num":3}',
        "deep/er.json.gz": gzip.compress(permits(4)),
        "lines.jsonl.gz": gzip.compress(b'{"num":5}\n'),
        "nameless.gz": gzip.compress(permits(6)),
        "export.csv.gz": gzip.compress(b"uf,num\nPA,7\n"),
        "year=2020/text.parquet": parquet(filename=["x"], Payload=['{"num":8}']),
        "bytes.parquet": parquet(payload=[b' {"num":9}']),
        "odd '*?[x].json": permits(10),
    }
    folder = write_files(tmp_path / "files", contents | {"._A.JSON": b"\0", "book.xlsx": b"PK"})
    home = Home(tmp_path / "home")
    with pytest.raises(PorteiraError, match=r"--json-column\. It has: payload"):
        land(home, folder)
    land(home, folder, json_column="payload")
    by_file = landed(home)
    assert [number for name in contents for number in by_file[name]] == list(range(1, 11))
    assert "book.xlsx" in capsys.readouterr().err


def test_a_csv_gives_the_same_records_however_it_was_saved(tmp_path):
    rows = 'PA,"NA",007,20/07/2026,"Sítio ""A"", B\nC"\nMT,NA,8,NA,\n'
    plain = "uf,serie,num,dataEmissao,origem_nome\n" + rows
    by_r = (
        '"","uf","serie","num","dataEmissao","origem_nome"\n'
        '"1","PA","NA","007","20/07/2026","Sítio ""A"", B\nC"\n"2","MT",NA,"8",NA,NA\n'
    )
    by_excel = (
        "\ufeffPermits of 2026;;;;\r\n\r\nUF;Série;NUM;Data Emissão;ORIGEM_NOME\r\n"
        'PA;"NA";007;20/07/2026;"Sítio ""A"", B\nC"\r\n;;;;\r\n\r\nMT;;8;;\r\n'
    )
    texts = {"plain": plain, "r": by_r, "excel": by_excel}
    texts["joined"] = plain.replace("\nMT", "\n  \nuf,serie,num,dataEmissao,origem_nome\r\nMT")
    texts["titled"] = (
        '"Permits\nof\n2026"\n' + plain + "\ufeffUF,SERIE,NUM,DATAEMISSAO,ORIGEM_NOME\n"
    )
    home = Home(tmp_path / "home")
    land(home, write_files(tmp_path / "csv", {f"{k}.csv": v.encode() for k, v in texts.items()}))
    found = home.rows("select record, count(*) from raw.gtas_2026_09 group by all order by 1")
    keys = ("uf", "serie", "num", "dataEmissao", "origem_nome")
    assert [(json.loads(record), copies) for record, copies in found] == [
        (dict(zip(keys, ("MT", None, "8", None, None), strict=True)), 5),
        (dict(zip(keys, ("PA", "NA", "007", "20/07/2026", 'Sítio "A", B\nC'), strict=True)), 5),
    ]


def test_a_historical_csv_keeps_its_list_of_animals(tmp_path):
    text = b'id,animals,qrCode,qrcode\nPAQ1,"[{""AMOUNT_SENT"":2}]",a,b\n'
    home = Home(tmp_path / "home")
    land(home, write_files(tmp_path / "csv", {"old.csv": text}), vintage="historical")
    [(record,)] = home.rows("select record from raw.gtas_historical")
    assert json.loads(record) == {
        "ID": "PAQ1",
        "ANIMALS": [{"AMOUNT_SENT": 2}],
        "qrCode": "a",
        "qrcode": "b",
    }


def test_a_code_formatted_as_a_number_is_the_same_code(tmp_path):
    codes = {
        "15073000123.0": "15073000123",
        "15.000.123.000": "15000123000",
        "15,000,123,456.00": "15000123456",
        "15\u00a0000\u00a0123\u00a0456": "15000123456",
        "15.0730": "15.0730",
        "01507300": "01507300",
    }
    rows = "".join(f"{n};{code};1.507.300\n" for n, code in enumerate(codes))
    text = f"num;codigoOrigem;dest_mun_id\n{rows}".encode()
    home = Home(tmp_path / "home")
    land(home, write_files(tmp_path / "csv", {"saved.csv": text}))
    found = home.rows("select record from raw.gtas_2026_09 order by 1")
    assert [json.loads(record) for (record,) in found] == [
        {"num": str(n), "codigoOrigem": code, "dest_mun_id": "1507300"}
        for n, code in enumerate(codes.values())
    ]


def test_a_csv_is_read_under_the_keys_that_the_models_read():
    asked = []
    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    for name in ("parse_download", "parse_historical"):
        text = (PROJECT / f"macros/gta/{name}.sql").read_text()
        called = jinja2.meta.find_undeclared_variables(environment.parse(text))
        macros = dict.fromkeys(called, lambda *_: "") | {
            "permit_ends": lambda: ["origin", "destination"],
            "distinct_records": lambda raw, keys: asked.extend(keys),
        }
        getattr(environment.from_string(text, macros).module, name)("raw")
    assert sorted(asked) == sorted(KEYS)
