"""Looking at live objects without running their code: `getattr`, `isinstance` and `==` can all run some."""

import inspect
import sys
import sysconfig
from collections.abc import Iterator
from enum import Enum
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

MISSING = object()
FRAMEWORKS = ("langgraph", "langchain", "langchain_core", "euleragent_kit")
MOST_WRAPPERS = 20
STANDARD_LIBRARY = sysconfig.get_path("stdlib")


class Function(NamedTuple):
    """A Python function, with the arguments that a method or a `partial` has already given it."""

    plain: Any  # a FunctionType, which mypy would take for a method
    args: tuple[Any, ...]
    keywords: dict[str, Any]


def is_a(thing: Any, *classes: type) -> bool:
    return issubclass(type(thing), classes)


def is_plain(thing: Any) -> bool:
    """Whether it is safe to compare and hash."""
    if is_a(thing, Enum):
        return not {"__eq__", "__hash__"} & vars(type(thing)).keys()
    kind = type(thing)
    return thing is None or kind is str or kind is bool or kind is int or kind is float


def is_guarded(thing: Any) -> bool:
    """Whether a metaclass would run code at a mere look at the class."""
    metaclass: Any = type(thing) if is_a(thing, type) else type(type(thing))
    return metaclass.__getattribute__ is not type.__getattribute__ or metaclass.__hash__ is not type.__hash__


def attribute(thing: Any, name: str) -> Any:
    """The value that is stored under a name. MISSING for a property, a slot, or what `__getattr__` would make."""
    if is_guarded(thing):
        return MISSING
    if is_a(thing, Enum) and name in ("name", "value"):
        name = f"_{name}_"
    if is_a(thing, type) and name in (members := inspect.getattr_static(thing, "_member_map_", ())):
        return members[name]
    found = inspect.getattr_static(thing, name, MISSING)
    if is_a(found, staticmethod):
        return found.__func__
    if is_a(thing, type, ModuleType) or found is not inspect.getattr_static(type(thing), name, MISSING):
        return found
    if is_a(found, FunctionType):
        return MethodType(found, thing)
    return found if inspect.getattr_static(type(found), "__get__", None) is None else MISSING


def function_in(thing: Any) -> Function | None:
    """What calling it would run. A library's decorator is taken to pass the result on; a user's own is read."""
    args: tuple[Any, ...] = ()
    keywords: dict[str, Any] = {}
    for _ in range(MOST_WRAPPERS):
        if is_a(thing, FunctionType):
            if "__wrapped__" not in vars(thing) or not is_installed(thing):
                return Function(thing, args, keywords)
            thing = vars(thing)["__wrapped__"]
        elif is_a(thing, MethodType):
            thing, args = thing.__func__, (thing.__self__, *args)
        elif type(thing) is partial:
            thing, args, keywords = thing.func, (*thing.args, *args), thing.keywords | keywords
        elif thing is MISSING or thing is None or is_a(thing, type):
            break
        else:
            call = attribute(thing, "__call__")
            thing = call if is_a(call, MethodType) else attribute(thing, "__wrapped__")
    return None


def undecorated(function: FunctionType) -> FunctionType:
    for _ in range(MOST_WRAPPERS):
        if not is_a(vars(function).get("__wrapped__"), FunctionType):
            break
        function = vars(function)["__wrapped__"]
    return function


def outer_name(function: FunctionType, name: str) -> Any:
    """What a name in a function stands for, in its closure or its module."""
    if name not in function.__code__.co_freevars:
        return function.__globals__.get(name, MISSING)
    try:
        return (function.__closure__ or ())[function.__code__.co_freevars.index(name)].cell_contents
    except ValueError:  # not assigned yet
        return MISSING


def package_of(function: FunctionType) -> str:
    return str(function.__globals__.get("__name__")).partition(".")[0]


def is_installed(function: FunctionType) -> bool:
    file = function.__code__.co_filename
    in_library = "site-packages" in file or "dist-packages" in file or file.startswith((STANDARD_LIBRARY, "<frozen"))
    return in_library or package_of(function) in FRAMEWORKS


def is_from(thing: Any, module: str, name: str) -> bool:
    """Whether it is an instance of a library's class. If the library has not been imported, it cannot be one."""
    found = vars(sys.modules[module]).get(name) if module in sys.modules else None
    return found is not None and type.__subclasscheck__(found, type(thing))  # past the hooks of an ABC


def builder_of(graph: Any) -> Any:
    """The StateGraph of a builder or a compiled graph; None for anything else."""
    if is_from(graph, "langgraph.graph.state", "CompiledStateGraph"):
        return graph.builder
    return graph if is_from(graph, "langgraph.graph.state", "StateGraph") else None


def unwrapped(runnable: Any) -> Any:
    """The runnable inside `with_config`, `with_retry` and `with_fallbacks`."""
    if is_from(runnable, "langchain_core.runnables.base", "RunnableBindingBase"):
        return unwrapped(attribute(runnable, "bound"))
    if is_from(runnable, "langchain_core.runnables.fallbacks", "RunnableWithFallbacks"):
        return unwrapped(attribute(runnable, "runnable"))
    return runnable


def function_of(runnable: Any) -> Function | None:
    """The function inside a node, a router or a tool."""
    runnable = unwrapped(runnable)
    fields = object.__getattribute__(runnable, "__dict__")
    for name in ("func", "afunc", "coroutine"):
        if function := function_in(fields.get(name)):
            return function
    return None


def fallbacks_of(runnable: Any) -> list[Any]:
    if is_from(runnable, "langchain_core.runnables.base", "RunnableBindingBase"):
        return fallbacks_of(attribute(runnable, "bound"))
    has_some = is_from(runnable, "langchain_core.runnables.fallbacks", "RunnableWithFallbacks")
    return list(attribute(runnable, "fallbacks")) if has_some else []


def steps_of(runnable: Any) -> list[Any]:
    """The parts of a chain such as `prompt | model`. Anything else is its own one step."""
    runnable = unwrapped(runnable)
    if is_from(runnable, "langchain_core.runnables.base", "RunnableSequence"):
        return [unwrapped(step) for step in (runnable.first, *runnable.middle, runnable.last)]
    return [runnable]


def graphs_and_tools(runnable: Any) -> Iterator[Any]:
    """Those that it is, or is made of."""
    for step in steps_of(runnable):
        if is_from(step, "langgraph.prebuilt.tool_node", "ToolNode"):
            yield from step.tools_by_name.values()
        elif builder_of(step) not in (None, step) or is_from(step, "langchain_core.tools.base", "BaseTool"):
            yield step


def answer_schema(model: Any) -> type | None:
    """`with_structured_output` makes a chain that ends in a parser, and that holds the class."""
    parser = steps_of(model)[-1]
    schema, tools = attribute(parser, "pydantic_object"), attribute(parser, "tools")
    if attribute(parser, "first_tool_only") is True and type(tools) is list and len(tools) == 1:
        schema = tools[0]
    return schema if is_a(schema, type) else None
