"""Spares dbt the making of debug events that no log would show."""

from typing import Any

from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager

_dbts_fire_event = EventManager.fire_event


def drop_unlogged_events() -> None:
    """Only for a process of Porteira's own, where no callback listens to debug events."""
    EventManager.fire_event = _fire_event  # type: ignore[method-assign, assignment]


def _fire_event(
    manager: EventManager, e: BaseEvent, level: EventLevel | None = None, *more: Any, **options: Any
) -> None:
    is_debug = (level or e.level_tag()) == EventLevel.DEBUG
    if not is_debug or any(each.level == EventLevel.DEBUG for each in manager.loggers):
        _dbts_fire_event(manager, e, level, *more, **options)
