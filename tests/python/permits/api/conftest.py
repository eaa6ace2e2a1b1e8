import pytest

from support.gta_api import Rig


@pytest.fixture
def rig(tmp_path, monkeypatch):
    with Rig(tmp_path).serving(monkeypatch) as rig:
        yield rig


@pytest.fixture
def s3_rig(rig, aws):
    from porteira.remote.store import open_store

    rig.store = open_store(f"s3://{aws.bucket()}/gta")
    return rig
