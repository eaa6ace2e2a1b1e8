import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from support.corrupt_files import CORRUPT, SOUND
from support.home import Home
from support.permit_files import corrupt_among, land, landed, permits, write_files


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
