from porteira.permits.archive.copy import copy_archive
from porteira.permits.archive.delete import delete_archived
from porteira.permits.archive.plan import plan_archive
from porteira.permits.archive.verify import verify_archive
from porteira.remote.store import open_store

NETWORK = {
    "network/BOV/OUT/12345678909_PA_2020-2021_part2.json": b'[{"num":1},{"num":2},7]',
    "network/BOV/OUT/12345678909_PA_2022.json": b'[{"num":1}{"num":"\xff"}]',
    "network/BOV/OUT/12345678909_PA_2023.json": b"[]",
    "network/BOV/IN/12345678909_MT_2020.json": b'["MT-A-1", "MT-A-2"]',
}


def test_the_archive_and_its_network_tables_are_registered_in_glue(home, aws):
    store = open_store(f"s3://{aws.bucket()}/gta")
    for key, content in NETWORK.items():
        store.write(key, content)
    register = ("archive", "register", "--store", store.location, "--database", "archived")
    plan_archive(home.path, store)
    copy_archive(home.path, store)
    assert "not verified" in home.run(*register, fails=True).stderr
    verify_archive(home.path, store)
    assert delete_archived(home.path, store, execute=True).deleted == 4
    home.run(*register)
    assert store.location not in str(home.rows("from audit.runs"))

    assert home.rows(
        "select year, end_year, part, record, irregular_record from gtas.network_gtas order by all"
    ) == [
        (2020, 2021, 2, '{"num":1}', None),
        (2020, 2021, 2, '{"num":2}', None),
        (2020, 2021, 2, None, "7"),
        (2022, None, None, None, '[{"num":1}{"num":"\ufffd"}]'),
    ]
    assert home.rows("select state, gta_id from gtas.network_gta_ids order by all") == [
        ("MT", "MT-A-1"),
        ("MT", "MT-A-2"),
    ]
    glue = aws.client("glue")
    tables = {each["Name"]: each for each in glue.get_tables(DatabaseName="archived")["TableList"]}
    assert set(tables) == {"json_archive", "network_gtas", "network_gta_ids"}
    types = {c["Name"]: c["Type"] for c in tables["json_archive"]["StorageDescriptor"]["Columns"]}
    assert (types["content"], types["last_modified"]) == ("binary", "timestamp")
    partitions = glue.get_partitions(DatabaseName="archived", TableName="json_archive")
    assert sorted(each["StorageDescriptor"]["Location"] for each in partitions["Partitions"]) == [
        f"{store.location}/json_archive/data/dataset=network_bov_{name}/" for name in ("in", "out")
    ]
