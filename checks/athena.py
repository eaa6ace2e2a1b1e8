"""`python -m checks.athena` compiles the project for Athena, and parses the tests as its SQL."""

import sys

import sqlglot

from checks.offline_dbt import OfflineProject
from porteira.core.errors import PorteiraError
from porteira.core.settings import load_settings


def main() -> None:
    try:
        nodes = OfflineProject(load_settings().project, "athena").compile()
    except PorteiraError as error:
        sys.exit(str(error))
    tests = [node for node in nodes if node.resource_type == "test"]
    if built := [node.name for node in nodes if node.resource_type not in ("test", "operation")]:
        sys.exit(f"Nothing may be built on Athena, but these are enabled: {', '.join(built)}")
    if not tests:
        sys.exit("The exported tables have no tests.")
    for test in tests:
        try:
            sqlglot.parse_one(test.compiled_code, dialect="trino")
        except sqlglot.errors.SqlglotError as error:
            sys.exit(f"{test.name}: {error}")
    print(f"Athena check: test {len(tests)}")


if __name__ == "__main__":
    main()
