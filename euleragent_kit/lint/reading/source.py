"""From a function to its syntax tree, in a file or a notebook cell, and from the tree back to a line."""

import ast
import linecache
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
CELL = re.compile(r"ipython-input-|ipykernel_\d+")  # in the name that IPython gives a cell
CHANGING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "popleft", "remove", "clear"}


class CodeSpan(NamedTuple):
    file: str = "<unknown>"
    node: ast.expr | ast.stmt | ast.keyword = ast.Pass(lineno=1, col_offset=0)

    def shown(self) -> tuple[str, int, int, int, str]:
        """The file, line, column, width and source line of a diagnostic."""
        line, start = self.node.lineno, self.node.col_offset  # in bytes
        end = self.node.end_col_offset if self.node.end_lineno == line else None
        source_line = linecache.getline(self.file, line).rstrip()
        before = source_line.encode()[:start].decode(errors="ignore")
        marked = source_line.encode()[start:end].decode(errors="ignore")
        width = len(marked.lstrip())
        return _short_name(self.file), line, len(before) + len(marked) - width + 1, width, source_line


NOWHERE = CodeSpan()


class SourceFile:
    """A parsed file or cell. A walk over all of its expressions is slow, so it waits until one is needed."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        try:
            with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran the file
                self.tree = ast.parse("".join(lines))
        except (SyntaxError, ValueError, RecursionError):
            self.tree = ast.parse("")
        self.functions: dict[int, ast.FunctionDef | ast.AsyncFunctionDef] = {}  # by first line
        self.rebound: set[str] = set()  # names in a `global` or `nonlocal`
        for node in _statements(self.tree):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                self.functions[node.decorator_list[0].lineno if node.decorator_list else node.lineno] = node
            elif isinstance(node, (ast.Global, ast.Nonlocal)):
                self.rebound.update(node.names)

    @cached_property
    def lambdas(self) -> list[ast.Lambda]:
        return [node for node in ast.walk(self.tree) if isinstance(node, ast.Lambda)]

    @cached_property
    def calls(self) -> dict[str, list[ast.Call]]:
        """By the name of the function or method."""
        found = defaultdict(list)
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call):
                found[last_name(node.func)].append(node)
        return found

    @cached_property
    def changed(self) -> set[str]:
        """The names and attributes whose values some function alters."""
        functions = [each for each in self.functions.values() if each.name not in ("__init__", "__post_init__")]
        found = set()
        for node in (node for function in [*functions, *self.lambdas] for node in ast.walk(function)):
            if isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS:
                found.add(last_name(node.value))
            elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
                found.add(last_name(node))
        return found

    def text_of(self, node: ast.expr) -> str:
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"".join(lines)[node.col_offset :].decode()

    def definition_of(self, code: CodeType) -> Definition | None:
        if code.co_name != "<lambda>":
            function = self.functions.get(code.co_firstlineno)
            return function if function and function.name == code.co_name else None
        on_line = [each for each in self.lambdas if each.lineno == code.co_firstlineno]
        if len(on_line) == 1:
            return on_line[0]
        # Of the lambdas that share a line, take the innermost one that holds the code's instructions.
        held = Counter(each for each in on_line for place in code.co_positions() if _holds(each, *place))
        return max(held, key=lambda each: (held[each], each.col_offset), default=None)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for block in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in vars(node).get(block, ()):
            yield child
            yield from _statements(child)


_parsed: dict[str, SourceFile] = {}


def source_file(name: str) -> SourceFile:
    lines = linecache.getlines(name)
    if name not in _parsed or _parsed[name].lines is not lines:
        _parsed[name] = SourceFile(lines)
    return _parsed[name]


def cells() -> list[str]:
    """The notebook cells that have been run, newest first."""
    return [name for name in reversed(list(linecache.cache)) if CELL.search(name)]


def last_name(node: ast.expr) -> str:
    """`c` for `a.b.c`, and for `a.b.c[0]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def words_in(code: CodeType) -> set[str]:
    """Every name and piece of text in compiled code. This needs no source."""
    parts: list[Any] = [code]
    for part in parts:
        if type(part) is CodeType:
            parts += part.co_names + part.co_freevars + part.co_consts
        elif type(part) in (tuple, frozenset):
            parts += part
    return {part for part in parts if type(part) is str}


def _holds(definition: Any, line: int | None, end_line: int | None, start: int | None, end: int | None) -> bool:
    body = definition.body
    if None in (line, end_line, start, end):
        return False
    return (body.lineno, body.col_offset) <= (line, start) < (end_line, end) <= (body.end_lineno, body.end_col_offset)


def _short_name(file: str) -> str:
    if CELL.search(file):
        return "<cell>"  # its own name is a temporary file's, and its number changes with every run
    return Path(file).relative_to(Path.cwd()).as_posix() if Path(file).is_relative_to(Path.cwd()) else file
