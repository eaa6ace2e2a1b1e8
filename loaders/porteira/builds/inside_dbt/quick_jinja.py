"""Removes the Jinja work that dbt repeats at each start, for each node and at each macro call."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from pickle import UnpicklingError
from types import CodeType
from typing import Any

from dbt.clients.jinja import MacroGenerator, MacroStack
from dbt.context.macros import MacroNamespace, MacroNamespaceBuilder
from dbt.contracts.graph.nodes import Macro
from dbt.flags import get_flags
from dbt_common.clients.jinja import MacroFuzzEnvironment
from jinja2 import Environment, FileSystemBytecodeCache
from jinja2.bccache import Bucket

from porteira.builds.user_cache import cache_folder

_compiled: dict[tuple[type, str], CodeType] = {}


def quicken_jinja() -> None:
    MacroFuzzEnvironment.compile = _compile  # type: ignore[method-assign, assignment]
    MacroNamespaceBuilder.build_namespace = _build_namespace  # type: ignore[method-assign, assignment]


def _compile(environment: Environment, source: Any, *more: Any, **options: Any) -> Any:
    if more or options or not isinstance(source, str):
        return Environment.compile(environment, source, *more, **options)
    if (key := (type(environment), source)) not in _compiled:
        _compiled[key] = _load_or_compile(environment, source)
    return _compiled[key]


def _load_or_compile(environment: Environment, source: str) -> CodeType:
    stored = _stored_templates(cache_folder("jinja"))
    key = stored.get_cache_key(f"{_compilers()} {type(environment).__name__} {source}")
    bucket = Bucket(environment, key, stored.get_source_checksum(source))
    with suppress(OSError, EOFError, UnpicklingError):
        stored.load_bytecode(bucket)
    if bucket.code:
        return bucket.code
    code = Environment.compile(environment, source)
    # What was typed on the command line may name someone.
    if not any(getattr(get_flags(), name, None) for name in ("VARS", "INLINE", "ARGS")):
        bucket.code = code
        with suppress(OSError):
            stored.set_bucket(bucket)
    return code


@cache
def _stored_templates(folder: Path) -> FileSystemBytecodeCache:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return FileSystemBytecodeCache(str(folder))


@cache
def _compilers() -> str:
    return f"{version('jinja2')} {version('dbt-common')}"


class _BoundMacro(MacroGenerator):
    """A macro that is quick to make, and binds to its context once and not at each call."""

    _function: Callable[..., Any] | None = None

    def __init__(self, macro: Macro, context: dict[str, Any], node: Any, stack: MacroStack) -> None:
        self.macro = macro
        self.context = context
        self.node = node
        self.stack = stack

    def get_macro(self) -> Callable[..., Any]:
        self._function = self._function or super().get_macro()
        return self._function


class _FlatNamespace(dict[str, Any], MacroNamespace):
    """dbt's namespace as a dict, which a context copies at once and not name by name."""

    def __init__(self, *namespaces: Any) -> None:
        MacroNamespace.__init__(self, *namespaces)
        for names in reversed(list(self._search_order())):
            self.update(names)


def _build_namespace(
    builder: MacroNamespaceBuilder,
    macros_by_package: Mapping[str, Mapping[str, Macro]],
    context: dict[str, Any],
) -> MacroNamespace:
    """Bind all the macros to a context, a package at a time. Each node has several contexts."""
    node, stack = builder.node, builder.thread_ctx
    packages = {
        package: {name: _BoundMacro(each, context, node, stack) for name, each in macros.items()}
        for package, macros in macros_by_package.items()
    }
    internal: dict[str, MacroGenerator] = {}
    for package in reversed(builder.internal_package_names_order):
        internal.update(packages.pop(package, {}))
    root, local = packages.get(builder.root_package, {}), packages.get(builder.search_package, {})
    return _FlatNamespace({} if root is local else dict(root), dict(local), internal, packages)
