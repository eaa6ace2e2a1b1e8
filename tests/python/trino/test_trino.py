"""A real Trino, the engine inside Athena, queries an export through moto's Glue and S3."""

import io
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import tenacity
from werkzeug.wrappers import Response

from support.home import PROJECT

PERMITS = "gtas.gtas_consolidated_2026_09"
EXPORT = "awsdatacatalog.gta.gta_v2026_09"


@pytest.fixture
def trino(aws, tmp_path):
    """A function that runs a query. TRINO_HOME is the folder with the server's lib/ and plugin/."""
    server = Path(os.environ["TRINO_HOME"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    aws.intercept = lambda request: with_unprocessed_keys(aws, request)
    settings = {
        "config": {
            "node.environment": "test",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "discovery.uri": url,
        },
        "catalog/awsdatacatalog": {
            "connector.name": "hive",
            "hive.metastore": "glue",
            "hive.metastore.glue.endpoint-url": aws.url,
            "hive.metastore.glue.region": "us-east-1",
            # moto has no statistics, and gives every partition for each segment.
            "hive.metastore.glue.partitions-segments": 1,
            "hive.table-statistics-enabled": "false",
            "hive.s3.endpoint": aws.url,
            "hive.s3.path-style-access": "true",
        },
    }
    (tmp_path / "etc/catalog").mkdir(parents=True)
    for name, values in settings.items():
        lines = (f"{key}={value}\n" for key, value in values.items())
        (tmp_path / f"etc/{name}.properties").write_text("".join(lines))
    (tmp_path / "plugin").mkdir()
    (tmp_path / "plugin/hive").symlink_to(server / "plugin/hive")
    java = ["java", "-Xmx2G", "-XX:TieredStopAtLevel=1", "-Djdk.attach.allowAttachSelf=true"]
    main = [
        "-cp",
        f"{server}/lib/*",
        "-Dconfig=etc/config.properties",
        "io.trino.server.TrinoServer",
    ]
    with (
        (tmp_path / "trino.log").open("w") as log,
        subprocess.Popen([*java, *main], cwd=tmp_path, stdout=log, stderr=log) as process,
        httpx.Client(headers={"X-Trino-User": "test"}, timeout=120, trust_env=False) as client,
    ):
        try:
            wait_for_start(process, tmp_path / "trino.log")
            yield lambda query: answer(client, url, query)
        finally:
            process.kill()


def with_unprocessed_keys(aws, request):
    """Glue's answer has this list even when it is empty, and moto's does not."""
    if not request.headers.get("X-Amz-Target", "").endswith(".BatchGetPartition"):
        return None
    # The server reads the body too, and would wait for ever for one that moto has taken.
    environ = {**request.environ, "wsgi.input": io.BytesIO(request.get_data())}
    found = Response.from_app(aws.moto, environ).get_data()
    return Response(json.dumps({**json.loads(found), "UnprocessedKeys": []}))


def wait_for_start(process, log):
    waiting = tenacity.Retrying(
        retry=tenacity.retry_if_result(lambda is_over: not is_over),
        stop=tenacity.stop_after_delay(600),
        wait=tenacity.wait_fixed(1),
    )
    waiting(lambda: process.poll() is not None or "SERVER STARTED" in log.read_text())
    assert process.poll() is None, log.read_text()[-3000:]


def answer(client, url, query):
    page, rows = client.post(f"{url}/v1/statement", content=query).json(), []
    while True:
        assert "error" not in page, page["error"]["message"]
        rows += map(tuple, page.get("data", []))
        if "nextUri" not in page:
            return rows
        page = client.get(page["nextUri"]).json()


def test_trino_reads_the_same_values_and_passes_the_dbt_tests(demo_home, aws, trino, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    home.run("export", "athena", "--vintage", "2026_09", "--to", f"s3://{aws.bucket()}/gold")
    query = """
        select
            id, coalesce(transport_year, 0), cast(transport_date as varchar), origin_farmer,
            final_movement, num_animals, backfilled,
            element.description, element.sex, element.upper_age, element.amount_sent
        from (select *, {first_stratum} as element from {table})
        order by id
    """
    expected = home.rows(query.format(table=PERMITS, first_stratum="animals[1]"))
    assert trino(query.format(table=EXPORT, first_stratum="element_at(animals, 1)")) == expected
    assert len(trino(f"select * from {EXPORT}")) == len(expected) > 0

    subprocess.run([sys.executable, "-m", "checks.athena"], cwd=PROJECT, check=True)
    results = json.loads((PROJECT / ".cache/check-athena/run_results.json").read_bytes())["results"]
    tests = [each["compiled_code"] for each in results if "v2026_09" in each["unique_id"]]
    assert len(tests) > 3
    assert [trino(test) for test in tests] == [[]] * len(tests)
