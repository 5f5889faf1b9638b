"""Finds the graphs in a Python file or a `langgraph.json`. To do so it imports the file, which runs it."""

import asyncio
import inspect
import json
import os
import sys
import traceback
from collections.abc import Awaitable, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager, redirect_stdout
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.files import read_bytes
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.lint.reading.objects import builder_of, unwrapped


class Origin(NamedTuple):
    """A file or a module, and perhaps a name in it."""

    where: Path | str
    name: str
    folders: tuple[Path, ...] = ()  # to import from

    def __str__(self) -> str:
        where = self.where.as_posix() if isinstance(self.where, Path) else self.where
        return f"{where}:{self.name}" if self.name else where


def origins_in(argument: str) -> list[Origin]:
    file, name = _split(argument)
    path = Path(file) / "langgraph.json" if Path(file).is_dir() else Path(file)
    if path.suffix.lower() == ".json":
        return _listed_in(path, name)
    if path.suffix.lower() != ".py":
        raise KitError(
            f"{file} is not a .py file or a langgraph.json. For YAML, use `euleragent graph validate`; "
            "in a notebook, use ek.lint_langgraph."
        )
    return [Origin(path, name, (Path.cwd(),))]


def _split(argument: str) -> tuple[str, str]:
    file, colon, name = argument.rpartition(":")
    is_drive = len(file) == 1 or "/" in name or "\\" in name
    return (file, name) if colon and not is_drive else (argument, "")


def _listed_in(path: Path, wanted: str) -> list[Origin]:
    try:
        settings = json.loads(read_bytes(path))
    except (ValueError, RecursionError) as error:
        raise Unreadable(str(path), f"it is not JSON ({error})") from None
    graphs = settings.get("graphs") if isinstance(settings, dict) else None
    if not isinstance(graphs, dict) or not graphs:
        raise KitError(f'{path} lists no graphs. It needs an entry such as "graphs": {{"agent": "./agent.py:graph"}}.')
    if wanted and wanted not in graphs:
        raise KitError(f"{path} has no graph {wanted!r}.{did_you_mean(wanted, graphs)}")
    dependencies = settings.get("dependencies")
    local = [each for each in dependencies if str(each).startswith(".")] if isinstance(dependencies, list) else []
    folders = tuple(path.parent / each / inner for each in [".", *local] for inner in ("", "src"))
    origins = []
    for key in [wanted] if wanted else graphs:
        entry = graphs[key].get("path") if isinstance(graphs[key], dict) else graphs[key]
        if not isinstance(entry, str) or not _split(entry)[1]:
            raise KitError(f'In {path}, the graph {key!r} must be written like "./agent.py:graph".')
        where, name = _split(entry.replace("\\", "/"))
        origins.append(Origin(path.parent / where if where.endswith(".py") or "/" in where else where, name, folders))
    return origins


@contextmanager
def graphs_of(origin: Origin) -> Iterator[dict[str, Any]]:
    """The graphs, by name. Lint them before leaving: the file's own modules are then forgotten, for the next file's."""
    path, modules, bytecode = list(sys.path), set(sys.modules), sys.dont_write_bytecode
    folders = [folder.resolve() for folder in origin.folders]
    if isinstance(origin.where, Path):
        read_bytes(origin.where, 1)
        folders[:0] = [_above_packages(origin.where.resolve()), origin.where.resolve().parent]
    sys.path[:0] = map(str, folders)
    sys.dont_write_bytecode = True
    try:
        with _printing_to_stderr():
            graphs = _imported_graphs(origin)
        yield graphs
    finally:
        sys.path[:], sys.dont_write_bytecode = path, bytecode
        for name in [name for name in sys.modules.keys() - modules if _is_under(name, folders)]:
            del sys.modules[name]


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """What a file prints, or a program that it starts, must not get into the JSON."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


def _is_under(module: str, folders: list[Path]) -> bool:
    top = module.partition(".")[0]
    is_local = any((folder / top).is_dir() or (folder / f"{top}.py").is_file() for folder in folders)
    return top == "__linted__" or (is_local and top != "euleragent_kit")


def _above_packages(file: Path) -> Path:
    return next((folder for folder in file.parents if not (folder / "__init__.py").is_file()), file.parent)


def _imported_graphs(origin: Origin) -> dict[str, Any]:
    try:
        names = vars(_imported(origin.where))
        chosen = names.get(origin.name)
        if callable(chosen) and builder_of(unwrapped(chosen)) is None:
            chosen = _made_by(chosen, origin)
    except KitError:
        raise
    except (Exception, SystemExit) as error:
        if refused := _refused_builder(error):
            return {origin.name: refused}
        raise KitError(f"Importing {origin} failed{_line_of(error)}: {type(error).__name__}: {error}") from None
    graphs = {name: unwrapped(each) for name, each in names.items() if builder_of(unwrapped(each))}
    if not origin.name:
        if not graphs:
            raise KitError(f"{origin} has no StateGraph at its top level. If a function makes one, add `:ITS_NAME`.")
        compiled = {id(graph.builder) for graph in graphs.values() if builder_of(graph) is not graph}
        distinct = {id(graph): name for name, graph in graphs.items() if id(graph) not in compiled}
        return {name: graphs[name] for name in distinct.values()}
    if origin.name not in names:
        raise KitError(f"{origin.where} has no {origin.name!r}.{did_you_mean(origin.name, graphs)}")
    if builder_of(unwrapped(chosen)) is None:
        raise KitError(f"{origin} gives a {type(chosen).__name__}, not a StateGraph.")
    return {origin.name: chosen}


def _imported(where: Path | str) -> ModuleType:
    if isinstance(where, str):
        return import_module(where)
    file = where.resolve()
    if (file.parent / "__init__.py").is_file():  # so that `from . import` works
        parts = file.with_suffix("").relative_to(_above_packages(file)).parts
        return import_module(".".join(parts).removesuffix(".__init__"))
    loader = SourceFileLoader("__linted__", str(file))  # its own name might be one that Python has already imported
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    sys.modules[loader.name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _made_by(factory: Any, origin: Origin) -> Any:
    """LangGraph's server lets a name be a function that makes the graph, perhaps from a config."""
    parameters = inspect.signature(factory).parameters.values()
    needed = [
        each.name for each in parameters if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    if needed not in ([], ["config"]):
        raise KitError(f"{origin} needs arguments: {', '.join(needed)}. Call it in the file, and name the result.")
    made = factory({"configurable": {}}) if needed else factory()
    if isinstance(made, AbstractContextManager):
        with made as graph:
            return graph
    return asyncio.run(_awaited(made)) if isinstance(made, Awaitable | AbstractAsyncContextManager) else made


async def _awaited(made: Any) -> Any:
    if isinstance(made, Awaitable):
        return await made
    async with made as graph:
        return graph


def _refused_builder(error: BaseException) -> Any:
    """If `compile()` refused the graph, the lint can say more of it than that error does."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    builder = builder_of(frames[-1].f_locals.get("self"))
    if builder is None or frames[-1].f_code.co_name != "validate" or str(error).startswith("Interrupt"):
        return None
    # Python forgets a module whose import fails, and the lint looks for the wiring in those that it remembers.
    caller = next(frame for frame in reversed(frames) if frame.f_locals.get("self") is not builder)
    sys.modules["__linted__"] = ModuleType("__linted__")
    vars(sys.modules["__linted__"]).update(caller.f_globals)
    return builder


def _line_of(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    return f" at line {frames[0].lineno}" if frames else ""
