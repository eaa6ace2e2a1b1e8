"""From the GTA API to a vintage's tables, going on from wherever it stopped."""

from dataclasses import dataclass, replace

from porteira.builds.dbt import Finding, build
from porteira.builds.vintages import require_vintage
from porteira.core import files
from porteira.core.settings import Settings
from porteira.core.state_files import StateFormat
from porteira.permits.api.audit import Audit, AuditOptions, audit_vintage
from porteira.permits.api.download import DownloadOptions, download
from porteira.permits.api.plan import repairs
from porteira.permits.api.wanted import IdSources
from porteira.permits.downloads.layout import OrgType, expected_key, progress_key, repair_name
from porteira.permits.landing.gta import CorruptFilesError, LandingOptions, land_vintage
from porteira.remote.store import Store
from porteira.warehouse.send import require_destination

_FORMAT = StateFormat(1)


@dataclass(frozen=True)
class Refresh:
    """A refresh's result: audits of the landed store that open no file, and dbt's warnings."""

    audits: list[Audit]
    warnings: list[Finding]


def refresh_vintage(
    settings: Settings, store: Store, vintage: str, options: DownloadOptions, allow_corrupt: bool
) -> Refresh:
    require_vintage(settings.project, vintage)
    require_destination(settings)
    download(settings, store, vintage, options)
    audit = AuditOptions(of_repair=repairs(store, options.ids))
    run_name = repair_name(vintage) if audit.of_repair else vintage
    # Reading every file takes hours, so a landing or a build that failed does not repeat it.
    checked = settings.home / "progress" / f"checked_{vintage}.json"
    if not checked.exists() or checked.read_text() != _state(store, run_name):
        audits = audit_vintage(settings, store, vintage, replace(audit, verify_every_file=True))
        if retry_files := {each.org_type: each.retry_file for each in audits if each.to_retry}:
            retry = replace(options, ids=IdSources(), retry_files=retry_files, only_changed=None)
            download(settings, store, vintage, retry)
        files.write_text(checked, _state(store, run_name))
    try:
        landing = land_vintage(
            settings, vintage, [store.location], LandingOptions(allow_corrupt=allow_corrupt)
        )
    except CorruptFilesError:
        checked.unlink()
        raise
    warnings = build(settings, f"tag:gta_{vintage}")
    as_landed = replace(audit, is_landed_whole=not landing.corrupt)
    return Refresh(audit_vintage(settings, store, vintage, as_landed), warnings)


def _state(store: Store, run_name: str) -> str:
    """Return a text that changes whenever an id is added or finished."""
    keys = [key(each, run_name) for each in OrgType for key in (progress_key, expected_key)]
    sizes = {key: entry.size for key in keys if (entry := store.stat(key))}
    return _FORMAT.encode({"sizes": sizes}).decode()
