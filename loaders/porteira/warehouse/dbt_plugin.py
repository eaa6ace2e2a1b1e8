"""Connects plain `dbt` to the home, so that it needs no flag, variable or set-up step."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import get_adapter_by_type
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.core.settings import load_settings
from porteira.warehouse import duck
from porteira.warehouse.file_views import all_file_views, create_views
from porteira.warehouse.list_snapshot import move_before_dbt
from porteira.warehouse.shape_functions import add_shape_functions
from porteira.warehouse.turns import take_turn_to_build


@contextmanager
def _as_dbt_error() -> Iterator[None]:
    try:
        yield
    except PorteiraError as error:
        raise DbtRuntimeError(str(error)) from None


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        with _as_dbt_error():
            self.settings = load_settings()
            self._turn = take_turn_to_build(self.settings.home)
            duck.require_unlocked(self.settings)
        is_chosen = os.environ.get("PORTEIRA_DBT_THREADS") or getattr(get_flags(), "THREADS", None)
        if not (is_chosen or duck.has_room_for_two_queries(self.settings)):
            # The profile cannot see the home, and dbt starts its threads only after connecting.
            get_adapter_by_type("duckdb").config.threads = 1

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        # Set here and not in the profile, where each new home would void dbt's parse cache.
        creds.path = str(self.settings.warehouse_file)
        config.update(duck.engine_config(self.settings, self.settings.build_spills))

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        duck.configure_session(conn)
        add_shape_functions(conn)
        with _as_dbt_error():
            move_before_dbt(self.settings.home, conn)
            create_views(conn, duck.CATALOG, all_file_views(self.settings.home))
