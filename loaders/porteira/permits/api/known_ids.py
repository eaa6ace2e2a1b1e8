"""The ids that the warehouse knows: those seen in permits, and those on the slaughterhouse map."""

import hashlib
import json
from pathlib import Path

import pyarrow as pa

from porteira.builds.ledger import open_current, read_ledger
from porteira.builds.vintages import require_vintage
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.formats.tabular import column_name, open_table
from porteira.permits.api.ids import refuse_lost_digits, request_ids
from porteira.permits.downloads.layout import OrgType
from porteira.warehouse.landing import open_landing
from porteira.warehouse.raw_store import RawTable

_MAP = "slaughterhouse_map"
_MODEL = "download_ids"
_SEEN_EARLIER = "is_on_map or first_seen_in = 'historical' or first_seen_in < $vintage"
_FIRST_SEEN = "first_seen_in = $vintage"


def known_ids(
    settings: Settings, vintage: str, org_type: OrgType, earlier: bool, new: bool
) -> list[str]:
    """Return the ids seen `earlier` than the vintage, those `new` in it, or both."""
    if new:
        require_vintage(settings.project, vintage)
    conditions = [_SEEN_EARLIER] * earlier + [_FIRST_SEEN] * new
    ids: set[str] = set()
    unusable = 0
    with open_current(settings, [_MODEL]) as warehouse:
        if new and f"gtas_{vintage}" not in read_ledger(warehouse).landed:
            raise PorteiraError(
                f"--new-ids reads the permits of {vintage}, which are not landed. "
                f"Run first: porteira gta refresh {vintage}"
            )
        query = (
            f"select org_id from {warehouse.relation('gtas', _MODEL)} "
            f"where org_type = $org_type and ({' or '.join(conditions)})"
        )
        for batch in warehouse.batches(query, {"org_type": org_type.value, "vintage": vintage}):
            for spelling in batch.column(0).to_pylist():
                asked = request_ids(str(spelling))
                ids.update(asked)
                unusable += not asked
    if unusable:
        log(f"{unusable:,} known {org_type} ids are masked or no tax number, and are left out.")
    return sorted(ids)


def land_map(settings: Settings, path: Path) -> None:
    """Replace the slaughterhouse map. It stays for later vintages."""
    with open_landing(settings, _MAP, {"file": path.name}) as (run, draft, connection):
        columns = _read_map(path)
        rows = pa.table(columns)
        notes = {"digest": hashlib.sha256(json.dumps(columns).encode()).hexdigest()}
        if draft.previous is None or draft.previous.notes != notes:
            connection.register("map_rows", rows)
            draft.publish({_MAP: RawTable((draft.write(connection, "from map_rows"),))}, notes)
        run.rows_in = run.rows_out = rows.num_rows


def _read_map(path: Path) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {"cnpj": [], "commodity": []}
    with open_table(path, "cnpj|commodity") as table:
        cnpj, commodity = table.column("cnpj"), table.column("commodity")
        for row in table.rows:
            refuse_lost_digits(path, row, row.cells[cnpj])
            columns["cnpj"].append(row.cells[cnpj])
            columns["commodity"].append(column_name(row.cells[commodity]).upper())
    if "BEEF" not in columns["commodity"]:
        found = ", ".join(sorted(set(columns["commodity"]))[:10]) or "none"
        raise PorteiraError(f"{path} has no row whose commodity is BEEF. It has: {found}.")
    if others := [each or "(empty)" for each in columns["commodity"] if each != "BEEF"]:
        found = ", ".join(sorted(set(others))[:10])
        log(f"{path.name}: {len(others):,} rows are not BEEF, and are left out: {found}.")
    return columns
