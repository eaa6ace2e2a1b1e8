"""The stand-in GTA API with invented answers, and a home and a store to download them to."""

import json
from collections import Counter
from contextlib import contextmanager

from porteira.core.settings import Settings, shipped_project
from porteira.permits.api.audit import AuditOptions, audit_vintage
from porteira.permits.api.download import DownloadOptions, download
from porteira.permits.api.wanted import IdSources
from porteira.permits.downloads.layout import OrgType, progress_key
from porteira.remote.store import open_store
from porteira.sample.stand_in import StandInApi

FARM = OrgType.FARM
VINTAGE = "2026_09"


def farm_ids(count, first=1):
    return [f"{number:011d}" for number in range(first, first + count)]


class Rig:
    """`calls` counts the authorized requests by key. `fault` is as the stand-in's."""

    def __init__(self, folder):
        self.folder = folder
        self.settings = Settings(folder / "home", shipped_project())
        self.store = open_store(folder / "store")
        self.answers = open_store(folder / "answers")
        self.calls = Counter()
        self.fault = lambda call: None
        self.api = StandInApi(self.answers.root, retry_after=0, fault=self._see)

    def _see(self, call):
        self.calls[call.key] += 1
        return self.fault(call)

    @contextmanager
    def serving(self, monkeypatch):
        with self.api.serving() as variables:
            for name, value in {**variables, "GTA_API_RETRY_WAIT": "0.001"}.items():
                monkeypatch.setenv(name, value)
            yield self

    def know(self, ids, year=2026, org_type=FARM, permits=None):
        """Give each id a summary and one permit, both of which differ by year."""
        for org_id in ids:
            permit = {"uf": "PA", "serie": "A", "num": f"{year}{org_id[:8]}{org_id[8:11]}"}
            body = json.dumps([permit]).encode() if permits is None else permits
            summary = json.dumps({"id": org_id, "year": year}).encode()
            for key, content in [
                (org_type.permits_key(org_id), body),
                (org_type.summary_key(org_id), summary),
            ]:
                path = self.answers.local_path(key)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        return ids

    def id_file(self, ids, name="ids.txt"):
        path = self.folder / name
        path.write_text("".join(f"{org_id}\n" for org_id in ids))
        return path

    def sources(self, ids):
        return IdSources({FARM: [self.id_file(ids)]} if ids else {})

    def download(self, ids=None, vintage=VINTAGE, **options):
        """The farms' standing. `calls` then holds this download's alone."""
        self.calls.clear()
        options = DownloadOptions(self.sources(ids), **options)
        return download(self.settings, self.store, vintage, options)[0]

    def buckets(self, ids=None, vintage=VINTAGE, **options):
        """Each farm's bucket, by the audit's own listing."""
        options = AuditOptions(self.sources(ids), **options)
        audit = audit_vintage(self.settings, self.store, vintage, options)[0]
        rows = [line.split(",") for line in audit.listing.read_text().splitlines()[1:]]
        buckets = {org_id: bucket for org_id, bucket, *_ in rows}
        assert len(buckets) == len(rows) == audit.counts.total()
        return buckets

    def progress(self, vintage=VINTAGE):
        """Each farm's last status in the home's progress file."""
        path = self.settings.home / progress_key(FARM, vintage)
        lines = path.read_text().split("\n")[1:-1] if path.exists() else []
        return {org_id: status for _, org_id, status, _ in (line.split(",") for line in lines)}

    def asked(self):
        # A copy, since a killed client's last call may still be on its way.
        return {key.rpartition("/")[2].removesuffix(".json") for key in list(self.calls)}

    def has_answers_of(self, org_id):
        keys = (FARM.permits_key(org_id), FARM.summary_key(org_id))
        return all(self.store.read(key) == self.answers.read(key) for key in keys)
