"""Copies definitions out of the kit's own source, with all that they use, so that they run in one file without it."""

import ast
import sys
from collections.abc import Collection
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

KIT = "euleragent_kit."


class Definition(NamedTuple):
    """A statement at the top level of a module."""

    names: list[str]  # that it defines
    uses: set[str]
    source: str
    is_block: bool  # a function or a class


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
    return imports + "\n\n" + "\n\n\n".join(_section(path, needed[path]) for path in order)


@cache
def _read(path: str) -> Module:
    text = files("euleragent_kit").joinpath(_file_name(path)).read_text(encoding="utf-8")
    tree, lines = ast.parse(text), text.split("\n")
    module = Module((ast.get_docstring(tree) or "").partition("\n")[0], {}, [])
    done = 0  # a definition takes in the comments and decorators above it
    for statement in tree.body:
        source, done = "\n".join(lines[done : statement.end_lineno]).strip("\n"), statement.end_lineno or done
        if isinstance(statement, ast.Import | ast.ImportFrom):
            module.imports.update((alias.name, getattr(statement, "module", None)) for alias in statement.names)
            continue
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            module.definitions.append(Definition([statement.name], {name.id for name in names}, source, True))
        else:
            assigned = [name.id for name in names if isinstance(name.ctx, ast.Store)]
            module.definitions.append(Definition(assigned, {name.id for name in names}, source, False))
    return module


def _file_name(path: str) -> str:
    return path.removeprefix(KIT).replace(".", "/") + ".py"


def _section(path: str, names: Collection[str]) -> str:
    module = _read(path)
    kept = [each for each in module.definitions if any(name in names for name in each.names)]
    text = f"# ---- {_file_name(path)} ----\n# {module.summary}\n\n"
    if kept[0].is_block:
        text += "\n"
    text += kept[0].source
    for earlier, definition in pairwise(kept):
        text += "\n\n\n" if earlier.is_block or definition.is_block else "\n"
        text += definition.source
    return text


def _imports(sources: dict[str, str | None]) -> str:
    """In the order that ruff expects: the standard library first, and constants, then classes, then the rest."""
    by_module: dict[str, list[str]] = {}
    for name in sorted(sources, key=lambda name: (not name.isupper(), not name[0].isupper(), name.lower())):
        by_module.setdefault(sources[name] or "", []).append(name)
    whole = by_module.pop("", [])
    standard = [f"import {name}" for name in whole if name in sys.stdlib_module_names]
    others = [f"import {name}" for name in whole if name not in sys.stdlib_module_names]
    for module, names in sorted(by_module.items()):
        group = standard if module.partition(".")[0] in sys.stdlib_module_names else others
        line = f"from {module} import {', '.join(names)}"
        group += [line] if len(line) <= 88 else [f"from {module} import (", *(f"    {name}," for name in names), ")"]
    return "\n".join([*standard, "", *others])
