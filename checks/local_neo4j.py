"""A real Neo4j Community server on loopback, for `make neo4j`, the tests and the benchmarks."""

import argparse
import hashlib
import os
import random
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from porteira.core.errors import PorteiraError
from porteira.core.settings import load_settings

POM = Path(__file__).with_name("neo4j.pom.xml")
# Java's own tuning pays off only in a server that runs for minutes.
SHORT_LIVED = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")

_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
_OPENED = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.io", "java.nio")]
_OPENED += ["--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"]
_SECONDS_TO_START = 300
# Below those that the system hands out, which another program could get while the server is down.
_PORTS = range(10_000, 16_000)
_CONFIG = """\
server.default_listen_address=127.0.0.1
server.default_advertised_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
server.bolt.telemetry.enabled=false
client.allow_telemetry=false
dbms.usage_report.enabled=false
dbms.security.auth_enabled=true
dbms.security.allow_csv_import_from_file_urls=false
server.memory.pagecache.size={page_cache}
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
"""


def missing_tools() -> list[str]:
    needed = ["java"] if _jars_folder().exists() else ["java", "mvn"]
    return [tool for tool in needed if shutil.which(tool) is None]


def _jars_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "porteira" / f"neo4j-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"


def resolve_jars() -> Path:
    """The folder of Neo4j's jars, which Maven fills on first use."""
    if missing := missing_tools():
        raise PorteiraError(f"Neo4j needs Java 17 or 21, and Maven. Install {', '.join(missing)}.")
    jars = _jars_folder()
    jars.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(jars.with_suffix(".lock")), tempfile.TemporaryDirectory(dir=jars.parent) as work:
        if not jars.exists():
            shutil.copyfile(POM, Path(work, "pom.xml"))
            maven = ["mvn", "--batch-mode", "--quiet", _COPY_JARS, "-DincludeScope=runtime"]
            _run("Maven", [*maven, "-DoutputDirectory=jars"], Path(work))
            Path(work, "jars").rename(jars)
    return jars


def _run(name: str, command: Sequence[str], folder: Path) -> None:
    process = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if process.returncode != 0:
        raise PorteiraError(f"{name} failed:\n{(process.stdout + process.stderr)[-4000:]}")


def _free_port() -> int:
    return next(port for port in random.sample(_PORTS, len(_PORTS)) if _is_free(port))


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


@dataclass
class LocalNeo4j:
    """A server whose data is in `folder`. As a context manager, it runs for the block."""

    folder: Path
    port: int = field(default_factory=_free_port)
    heap: str = "512m"
    page_cache: str = "128m"
    java_options: Sequence[str] = ()
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        (self.folder / "conf").mkdir(parents=True, exist_ok=True)
        config = _CONFIG.format(port=self.port, page_cache=self.page_cache)
        (self.folder / "conf" / "neo4j.conf").write_text(config)
        if not self.password_file.exists():
            password = secrets.token_hex(12)
            self.admin("dbms", "set-initial-password", password)
            self.password_file.touch(mode=0o600)
            self.password_file.write_text(password)

    def __enter__(self) -> "LocalNeo4j":
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.port}"

    @property
    def auth(self) -> tuple[str, str]:
        return "neo4j", self.password_file.read_text()

    @property
    def environment(self) -> dict[str, str]:
        user, password = self.auth
        return {"NEO4J_URI": self.uri, "NEO4J_USERNAME": user, "NEO4J_PASSWORD": password}

    def start(self) -> None:
        if not _is_free(self.port):
            raise PorteiraError(f"Port {self.port} is in use. Stop that server, or pick another.")
        output = self.folder / "logs" / "neo4j.log"
        output.parent.mkdir(exist_ok=True)
        output.unlink(missing_ok=True)
        folders = [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}"]
        with output.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._java(), "org.neo4j.server.CommunityEntryPoint", *folders],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + _SECONDS_TO_START
        try:
            while b"Started." not in output.read_bytes():
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise PorteiraError(f"Neo4j did not start:\n{output.read_text()[-4000:]}")
                time.sleep(0.1)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        if self.process is not None:
            self.process.terminate()
            self.process.wait()

    def kill(self) -> None:
        """End the server as a power cut would."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def admin(self, *arguments: str) -> None:
        """Run `neo4j-admin`."""
        _run("neo4j-admin", [*self._admin_command(), *arguments], self.folder)

    def import_files(self, script: Path) -> None:
        """Run the script that `--bulk` wrote, in place of the database that is there."""
        for store in ("databases", "transactions"):
            shutil.rmtree(self.folder / "data" / store / "neo4j", ignore_errors=True)
        _run(script.name, ["sh", str(script), *self._admin_command()], self.folder)

    def _admin_command(self) -> list[str]:
        homes = [f"NEO4J_HOME={self.folder}", f"NEO4J_CONF={self.folder / 'conf'}"]
        return ["env", *homes, *self._java(), "org.neo4j.cli.AdminTool"]

    def _java(self) -> list[str]:
        options = [f"-Xmx{self.heap}", "-Dfile.encoding=UTF-8", *_OPENED, *self.java_options]
        return ["java", *options, "-cp", str(resolve_jars() / "*")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make neo4j ARGS=", description=__doc__)
    parser.add_argument("--port", type=int, default=7687)
    parser.add_argument("--memory", default="1g", help="for the heap, and again for the cache")
    parser.add_argument("--load", type=Path, help="an import script from --bulk, to start from")
    arguments = parser.parse_args()
    folder = load_settings().home / "neo4j"
    if arguments.load and (folder / "data" / "databases" / "neo4j").exists():
        raise PorteiraError(f"{folder} holds a database already. Move or delete it first.")
    server = LocalNeo4j(folder, arguments.port, arguments.memory, arguments.memory)
    if arguments.load:
        server.import_files(arguments.load.resolve())
    with suppress(KeyboardInterrupt), server:
        password = f'"$(cat {shlex.quote(str(server.password_file))})"'
        print(f"Neo4j is running, with its data in {folder}. Ctrl-C stops it. Elsewhere, run:")
        print(f"  export NEO4J_URI={server.uri} NEO4J_PASSWORD={password}", flush=True)
        assert server.process is not None
        server.process.wait()


if __name__ == "__main__":
    # So that `kill` stops the server too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except PorteiraError as error:
        raise SystemExit(f"Error: {error}") from None
