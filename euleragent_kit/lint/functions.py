"""What can be known of a LangGraph node's or router's function without calling it."""

import inspect
import linecache
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from types import CodeType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints


class Location(NamedTuple):
    file: str = "<unknown>"
    line: int = 1
    source_line: str = ""


def function_of(runnable: Any) -> Any:
    """The user's own function inside LangGraph's wrappers, or None."""
    function = getattr(runnable, "func", None) or getattr(runnable, "afunc", None)
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function) if function else None
    if callable(function) and not hasattr(function, "__code__"):
        function = type(function).__call__
    return function if hasattr(function, "__code__") else None


def location_of(function: Any) -> Location:
    if function is None:
        return Location()
    file, line = function.__code__.co_filename, function.__code__.co_firstlineno
    source_line = linecache.getline(file, line).rstrip()
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and shell.compile.format_code_name(file):
        file = "<cell>"  # its own name is a temporary file's, and its number changes with every run
    elif Path(file).is_relative_to(Path.cwd()):
        file = Path(file).relative_to(Path.cwd()).as_posix()
    return Location(file, line, source_line)


def labels_of(function: Any) -> list[Any] | None:
    """Every value that a router's hint allows, or None if the hint leaves them open."""
    try:
        return _literals(get_type_hints(function)["return"])
    except Exception:  # no hint, or one that names something out of reach
        return None


def _literals(hint: Any) -> list[Any] | None:
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if hint is bool:
        return [True, False]
    if get_origin(hint) in (Union, UnionType, list, Sequence):
        parts = [_literals(part) for part in get_args(hint)]
        return None if None in parts else [label for part in parts for label in part or ()]
    return _literals(hint.__value__) if hasattr(hint, "__value__") else None  # `type Route = ...`


def hint_of(function: Any) -> str:
    """A function's return hint, as text."""
    try:
        return str(inspect.get_annotations(function).get("return", "")) if function else ""
    except NameError:  # from Python 3.14, a hint is worked out only now
        return ""


def mentions(function: Any, name: str) -> bool:
    """Whether a function's body or return hint names a class, such as Command or Send."""
    if function is None:
        return False
    hint = hint_of(function)
    known = getattr(function, "__globals__", {})
    used = {getattr(known.get(word), "__name__", word) for word in _names(function.__code__)}
    return name in used or (name in hint and "Literal" not in hint.partition(name)[0])


def calls_nothing(function: Any) -> bool:
    """Then no helper of its own can hand it a Command."""
    return function is not None and not any(_names(function.__code__))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names + code.co_freevars
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
