import os
import socket

import pytest
from filelock import FileLock
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from support.home import PROJECT, Home

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")

# Ours, and never listening: a test that forgets the `aws` fixture reaches nothing.
CLOSED_PORT = socket.socket()
CLOSED_PORT.bind(("127.0.0.1", 0))

# No test may see the user's data or accounts, or look for a cloud's metadata server.
for name in list(os.environ):
    if name.startswith(("PORTEIRA_", "GTA_API_", "NEO4J_", "AWS_", "GOOGLE_", "DBT_")):
        del os.environ[name]
# These would put colour codes in the tables that tests read.
for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
    os.environ.pop(name, None)
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="not-a-real-secret",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ENDPOINT_URL=f"http://127.0.0.1:{CLOSED_PORT.getsockname()[1]}",
    AWS_EC2_METADATA_DISABLED="true",
    NO_GCE_CHECK="true",
    DO_NOT_TRACK="1",
    no_proxy="*",
    PORTEIRA_CACHE=str(PROJECT / ".cache" / "tests" / "user"),
)


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """`build_once(name, fill)` gives a folder that `fill` filled once for all the workers."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def once(name, fill):
        folder, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return once


@pytest.fixture(autouse=True)
def english_again():
    """`--lang` lasts for the process, also when a test runs a command in its own."""
    yield
    os.environ.pop("PORTEIRA_LANG", None)


@pytest.fixture
def home(tmp_path):
    return Home.create(tmp_path / "home")


@pytest.fixture(scope="session")
def aws_server():
    from support.aws import Aws

    with Aws().serving() as server:
        yield server


@pytest.fixture
def aws(aws_server, monkeypatch):
    """moto on loopback. This process and the commands that it runs reach it as AWS."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", aws_server.url)
    yield aws_server
    aws_server.intercept = None


@pytest.fixture(scope="session")
def demo_home(build_once):
    """What `porteira demo` leaves. Tests share it: to change it, take a `copy_to`."""

    def run_demo(folder):
        Home.create(folder / "demo")
        (folder / "output.txt").write_text(Home(folder).run("demo").stdout)

    return Home(build_once("demo", run_demo) / "demo")


@pytest.fixture
def publisher(monkeypatch):
    """A publisher on loopback, which fetches may reach, with short waits between attempts."""
    from support.publisher import Publisher

    monkeypatch.setenv("PORTEIRA_ALLOWED_HOSTS", "127.0.0.1")
    monkeypatch.setenv("PORTEIRA_FETCH_WAIT", "0.001")
    with Publisher().serving() as server:
        yield server
