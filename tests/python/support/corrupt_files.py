"""Files of permits that are corrupt, each with its reason, and odd ones that are sound."""

import gzip

from support.permit_files import permits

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
