import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from support.home import Home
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
    "last_comma.json": (b'[{"a":1},]', "a comma has no record after it"),
    "very_deep.json": (b'[{"a":' + b"[" * 10**6 + b"]" * 10**6 + b"}]", "nested over 1000"),
    "cut.parquet": (b"PAR1 and no more", "not Parquet"),
}
SOUND = {
    "empty.json": b" [ ]\n",
    "marked.json": b"\xef\xbb\xbf" + permits(1) + b"\r\n" * 300,
    "words.json": b'[{"a":"NaN, \\" Infinity","b":"' + b"[" * 3000 + b'"}]',
    "wide.json": b'[{"a":[' + b"{}," * 3000 + b"{}]}]",
    "array.jsonl": permits(1, 2),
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
        "more.ndjson": b'{"num":7}',
        "year=2020/text.parquet": parquet(filename=["x"], Payload=['{"num":8}']),
        "bytes.parquet": parquet(payload=[b' {"num":9}']),
        "odd '*?[x].json": permits(10),
    }
    folder = write_files(tmp_path / "files", contents | {"._A.JSON": b"\0", "book.pdf": b"%PDF"})
    home = Home(tmp_path / "home")
    with pytest.raises(PorteiraError, match=r"--json-column\. It has: payload"):
        land(home, folder)
    land(home, folder, json_column="payload")
    by_file = landed(home)
    assert [number for name in contents for number in by_file[name]] == list(range(1, 11))
    assert "book.pdf" in capsys.readouterr().err
