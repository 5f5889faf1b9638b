"""Copies definitions out of the kit's own source, with all that they use, so that they run in one file without it."""

import ast
import textwrap
from collections.abc import Collection
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import NamedTuple

KIT = "euleragent_kit."


class Definition(NamedTuple):
    """A statement at the top level of a module."""

    names: list[str]  # that it defines
    uses: set[str]
    source: str  # with the blank lines, comments and decorators above it


class Module(NamedTuple):
    summary: str
    imports: dict[str, str | None]  # each name, and the module that it comes from; None for a plain `import name`
    definitions: list[Definition]


@cache
def copied_source(wanted: frozenset[str], imported: frozenset[str]) -> str:
    """`wanted` has full names, such as "euleragent_kit.runtime.step.visit". The file has `imported` some already."""
    needed: dict[str, set[str]] = {}  # the names to copy from each module
    before: dict[str, set[str]] = {}  # the modules that must come before each
    outside: dict[str, str | None] = {}  # the imports from outside the kit
    queue = [name.rpartition(".")[::2] for name in wanted]
    for path, name in queue:
        module, source = _read(path), _read(path).imports.get(name)
        if source and source.startswith(KIT):
            before.setdefault(path, set()).add(source)
            queue.append((source, name))
        elif name in module.imports:
            outside[name] = source
        elif name not in needed.setdefault(path, set()):
            needed[path].add(name)
            queue += [(path, used) for each in module.definitions if name in each.names for used in each.uses]
    order = TopologicalSorter({path: sorted(before.get(path, ())) for path in sorted(needed)}).static_order()
    imports = _imports({name: source for name, source in outside.items() if name not in imported})
    return imports + "\n\n\n" + "\n\n\n".join(_section(path, needed[path]) for path in order)


@cache
def _read(path: str) -> Module:
    text = files("euleragent_kit").joinpath(_file_name(path)).read_text(encoding="utf-8")
    tree, lines = ast.parse(text), text.split("\n")
    module = Module((ast.get_docstring(tree) or "").partition("\n")[0], {}, [])
    done = 0
    for statement in tree.body:
        source, done = "\n".join(lines[done : statement.end_lineno]), statement.end_lineno or done
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        if isinstance(statement, ast.Import | ast.ImportFrom):
            module.imports.update((alias.name, getattr(statement, "module", None)) for alias in statement.names)
        elif isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            module.definitions.append(Definition([statement.name], {name.id for name in names}, source))
        else:
            assigned = [name.id for name in names if isinstance(name.ctx, ast.Store)]
            module.definitions.append(Definition(assigned, {name.id for name in names}, source))
    return module


def _file_name(path: str) -> str:
    return path.removeprefix(KIT).replace(".", "/") + ".py"


def _section(path: str, names: Collection[str]) -> str:
    module = _read(path)
    kept = [each.source for each in module.definitions if any(name in names for name in each.names)]
    return "\n".join([f"# ---- {_file_name(path)} ----", f"# {module.summary}", *kept])


def _imports(sources: dict[str, str | None]) -> str:
    by_module: dict[str, list[str]] = {}
    for name in sorted(sources):
        by_module.setdefault(sources[name] or "", []).append(name)
    lines = [f"import {name}" for name in by_module.pop("", [])]
    for module, names in sorted(by_module.items()):
        lines += [f"from {module} import {part.strip(',')}" for part in textwrap.wrap(", ".join(names), 60)]
    return "\n".join(lines)
