"""A vintage's quality table, arranged for the reports."""

from collections import defaultdict

from porteira.answers.records import Record, RecordReader

Quality = dict[str, list[Record]]


def read_quality(reader: RecordReader, vintage: str) -> Quality:
    """The rows by section, the largest first."""
    table = reader.warehouse.relation("gtas", f"gta_quality_{vintage}")
    sections: Quality = defaultdict(list)
    for row in reader.all(f"select * from {table} order by amount desc, subject, detail"):
        sections[row["section"]].append(row)
    landings = reader.warehouse.relation("raw", "landings")
    sections["landings"] = reader.all(f"select table_name, landed_at from {landings}")
    return sections


def source_rows(quality: Quality) -> list[Record]:
    """One row per source of permits, with each of its figures under that figure's name."""
    landed = {row["table_name"]: row["landed_at"].date() for row in quality["landings"]}
    supplied = {row["subject"]: row["amount"] for row in quality["rows"]}
    sources: dict[str, Record] = {}
    for row in quality["sources"]:
        name = row["subject"]
        first = {"name": name, "rows": supplied.get(name, 0), "landed": landed.get(f"gtas_{name}")}
        sources.setdefault(name, first)[row["detail"]] = row["amount"]
    return sorted(
        sources.values(), key=lambda source: (source["name"][0].isdigit(), source["name"])
    )
