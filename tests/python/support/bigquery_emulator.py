"""bqemulator on loopback, behind a relay that records its calls and fills its gaps.

The emulator forgets the labels that DDL gives, knows neither ALTER TABLE SET OPTIONS nor grants,
prices every dry run at nothing, and has no Cloud Storage to upload to. The relay does those.
"""

import base64
import json
import os
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import google_crc32c
import httpx
import tenacity
from werkzeug.wrappers import Request, Response

from support.home import PROJECT
from support.loopback import serving

VENV = PROJECT / ".cache" / "bqemulator"
DRY_RUN_BYTES = 2**39
_TABLE = r"`([\w-]+)`\.`(\w+)`\.`(\w+)`"
_LABELLED = re.compile(
    rf"(?:create|alter)[a-z ]* (?:table|view)(?: if not exists)? {_TABLE}"
    r"(?:(?!\bas\b)[^;])*?labels ?= ?\[\('created_by', 'porteira'\)\]",
    re.IGNORECASE,
)
# The emulator leaves columns of structs out of its schema, and so out of a `select *`.
_START = """
from bqemulator.sql import catalog_schema
known_type = catalog_schema._safe_bq_to_duckdb
catalog_schema._safe_bq_to_duckdb = lambda name: known_type(name) or "UNKNOWN"
from bqemulator.cli import main
main()
"""
_SUBSTITUTES = {
    r"^(grant|revoke) |^alter table .* set options": "select 1",
    r"OBJECT_PRIVILEGES": "select '' as privilege_type, '' as grantee limit 0",
}


@dataclass
class Emulator:
    """`intercept(request)` sees each call first: it may act, and may answer in its place."""

    upstream: httpx.Client
    storage: Path
    url: str = ""
    jobs: list = field(default_factory=list)
    intercept: object = None

    @Request.application
    def answer(self, request):
        if response := self.intercept and self.intercept(request):
            return response
        if "/storage/v1/" in request.path:
            return self._store(request)
        body, query = request.get_data(), {}
        if request.path.endswith("/jobs") and request.method == "POST" and request.is_json:
            job = json.loads(body)
            self.jobs.append(json.loads(body)["configuration"])
            query = dict(job["configuration"].get("query", {}))
            bare = re.sub(r"^\s*/\*.*?\*/", "", query.get("query", "")).strip()
            for pattern, substitute in _SUBSTITUTES.items():
                if re.search(pattern, bare, re.IGNORECASE):
                    job["configuration"]["query"]["query"] = substitute
            body = json.dumps(job).encode()
        headers = {name: value for name, value in request.headers if name != "Content-Length"}
        answer = self.upstream.request(
            request.method, request.full_path, content=body, headers=headers
        )
        content = answer.content
        if query.get("query") and not job["configuration"].get("dryRun"):
            self._label(query["query"])
        elif query and answer.is_success:
            priced = answer.json()
            priced["statistics"]["query"]["totalBytesProcessed"] = str(DRY_RUN_BYTES)
            content = json.dumps(priced)
        kept = ("content-type", "location", "range")
        passed = {name: value for name, value in answer.headers.items() if name in kept}
        return Response(content, answer.status_code, passed)

    def _label(self, sql):
        for project, dataset, table in _LABELLED.findall(sql):
            path = f"/bigquery/v2/projects/{project}/datasets/{dataset}/tables/{table}"
            self.upstream.patch(path, json={"labels": {"created_by": "porteira"}})

    def _store(self, request):
        bucket, _, name = request.path.partition("/b/")[2].partition("/o")
        if request.method == "DELETE":
            (self.storage / bucket / name.lstrip("/")).unlink()
            return Response(status=204)
        if request.method != "POST":
            return Response(status=404)
        boundary = b"--" + request.mimetype_params["boundary"].encode()
        parts = request.get_data().split(boundary)[1:3]
        metadata, content = (part.partition(b"\r\n\r\n")[2][:-2] for part in parts)
        file = self.storage / bucket / json.loads(metadata)["name"]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        checksum = base64.b64encode(google_crc32c.Checksum(content).digest()).decode()
        return Response(json.dumps({"name": json.loads(metadata)["name"], "crc32c": checksum}))


@contextmanager
def running_emulator(folder):
    environment = {
        **os.environ,
        "HOME": str(folder),
        "BQEMU_GCS_LOCAL_ROOT": str(folder / "storage"),
        "BQEMU_ENABLE_FORMAT_EXTENSIONS": "false",
    }
    (folder / "storage").mkdir()
    # Installed beforehand from its package, since the emulator would download it.
    [spatial] = VENV.glob("lib/*/site-packages/duckdb_extension_spatial/**/*.duckdb_extension")
    install = "import duckdb, sys; duckdb.install_extension(sys.argv[1])"
    subprocess.run([VENV / "bin/python", "-c", install, spatial], env=environment, check=True)
    log = folder / "emulator.log"
    command = [VENV / "bin/python", "-c", _START, "start", "--rest-port", "0", "--grpc-port", "0"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            address = f"http://127.0.0.1:{_port(log)}"
            # By default both sides drop a connection after 5 idle seconds, and so race.
            limits = httpx.Limits(keepalive_expiry=1)
            with httpx.Client(
                base_url=address, timeout=600, limits=limits, trust_env=False
            ) as upstream:
                emulator = Emulator(upstream, folder / "storage")
                with serving(emulator.answer) as emulator.url:
                    yield emulator
        finally:
            process.kill()


@tenacity.retry(stop=tenacity.stop_after_delay(180), wait=tenacity.wait_fixed(0.2), reraise=True)
def _port(log):
    listening = re.search(r'"port": (\d+), "event": "rest.listen"', log.read_text())
    assert listening, log.read_text()
    return listening[1]
