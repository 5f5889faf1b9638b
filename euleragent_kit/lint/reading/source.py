"""From a function to its syntax tree, in a file or a notebook cell, and from the tree back to a line."""

import ast
import linecache
import re
import warnings
from collections import Counter
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
CELL = re.compile(r"ipython-input-|ipykernel_\d+")  # in the name that IPython gives a cell
LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store, int, str, bool, type(None)}
CHANGING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "popleft", "remove", "clear"}


class CodeSpan(NamedTuple):
    file: str = "<unknown>"
    line: int = 1
    start: int = 0  # in bytes, as `ast` counts
    end: int | None = None  # None for the end of the line

    @classmethod
    def of(cls, file: str, node: ast.expr | ast.stmt) -> "CodeSpan":
        return cls(file, node.lineno, node.col_offset, node.end_col_offset if node.end_lineno == node.lineno else None)

    def shown(self) -> tuple[str, int, int, int, str]:
        """The file, line, column, width and source line of a diagnostic."""
        source_line = linecache.getline(self.file, self.line).rstrip()
        before = source_line.encode()[: self.start].decode(errors="ignore")
        marked = source_line.encode()[self.start : self.end].decode(errors="ignore")
        width = len(marked.lstrip())
        return _short_name(self.file), self.line, len(before) + len(marked) - width + 1, width, source_line


class SourceFile:
    """A parsed file or cell."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.definitions: dict[int, list[Definition]] = {}  # by first line
        self.calls: dict[str, list[ast.Call]] = {}  # by the name of the function or method
        self.rebound: set[str] = set()  # names in a `global` or `nonlocal`
        self.changed: set[str] = set()  # names and attributes whose values some function alters
        try:
            with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran the file
                tree = ast.parse("".join(lines))
        except (SyntaxError, ValueError, RecursionError):
            return
        self._index(tree)

    def _index(self, tree: ast.AST) -> None:
        waiting = [(tree, False)]
        while waiting:
            node, in_function = waiting.pop()
            if isinstance(node, Definition):
                first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
                self.definitions.setdefault(first, []).append(node)
                in_function = getattr(node, "name", "") not in ("__init__", "__post_init__")
            elif isinstance(node, ast.Call):
                self.calls.setdefault(last_name(node.func), []).append(node)
                if in_function and isinstance(node.func, ast.Attribute) and node.func.attr in CHANGING_METHODS:
                    self.changed.add(last_name(node.func.value))
            elif isinstance(node, (ast.Global, ast.Nonlocal)):
                self.rebound.update(node.names)
            elif in_function and isinstance(node, (ast.Attribute, ast.Subscript)) and type(node.ctx) is not ast.Load:
                self.changed.add(last_name(node))
            for part in vars(node).values():  # twice as fast as `ast.iter_child_nodes`
                if type(part) is list:
                    waiting += [(child, in_function) for child in part if type(child) not in LEAVES]
                elif type(part) not in LEAVES:
                    waiting.append((part, in_function))

    def text_of(self, node: ast.expr) -> str:
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"".join(lines)[node.col_offset :].decode()

    def definition_of(self, code: CodeType) -> Definition | None:
        on_line = self.definitions.get(code.co_firstlineno, ())
        named = [each for each in on_line if getattr(each, "name", "<lambda>") == code.co_name]
        if len(named) < 2:
            return named[0] if named else None
        # Of the lambdas that share a line, take the innermost one that holds the code's instructions.
        held = Counter(each for each in named for place in code.co_positions() if _holds(each, *place))
        return max(held, key=lambda each: (held[each], each.col_offset), default=None)


_parsed: dict[str, SourceFile] = {}


def source_file(name: str) -> SourceFile:
    linecache.checkcache(name)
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
