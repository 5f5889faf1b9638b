"""Watches a run through LangChain's callbacks. A stream shows the nodes, but not what a router returned."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langgraph.errors import GraphInterrupt, ParentCommand
from langgraph.types import Command, Send

from euleragent_kit.lint.reading.source import NOWHERE
from euleragent_kit.lint.routers import Router
from euleragent_kit.lint.targets import END, START, Target
from euleragent_kit.lint.wiring import Link, Wiring, jump_link, link_of


@dataclass
class Task:
    """One run of one node."""

    node: str
    step: int
    wrote: dict[str, Any] = field(default_factory=dict)
    took: list[Link] = field(default_factory=list)
    interrupted: bool = False
    failed: bool = False


class Recorder(BaseCallbackHandler):
    run_inline = True

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.root: UUID | None = None
        self.tasks: dict[str, Task] = {}  # by LangGraph's id, which a retry keeps
        self.running: dict[UUID, Task] = {}
        self.routing: dict[UUID, tuple[Task, Router]] = {}
        self.fixed: dict[str, list[Link]] = {}
        for link in wiring.links:
            if link.sort in ("edge", "join"):
                self.fixed.setdefault(link.source, []).append(link)

    @property
    def node_failed(self) -> bool:
        return any(task.failed for task in self.tasks.values())

    def entered(self) -> tuple[Link, ...]:
        """The links from START."""
        routed = [link for task in self.tasks.values() if task.node == START for link in task.took]
        return tuple(dict.fromkeys([*self.fixed.get(START, ()), *routed]))

    def in_order(self) -> list[Task]:
        """Those of one step are in the order of `add_node`, with error handlers last."""
        tasks = [task for task in self.tasks.values() if task.node in self.wiring.nodes]
        nodes, order = self.wiring.nodes, self.wiring.order
        return sorted(tasks, key=lambda task: (task.step, nodes[task.node].spec.is_error_handler, order[task.node]))

    def add_silent_routes(self, finished: bool) -> None:
        """The routers of `create_agent` tell no callback, so what each chose is taken from what ran next."""
        for task in self.tasks.values():
            for router in self.wiring.routers_of.get(task.node, ()):
                if getattr(router.branch.path, "trace", True) is False:
                    ran = {each.node for each in self.tasks.values() if each.step == task.step + 1}
                    reached = {END} if finished and not ran else ran
                    keys = [key for key, name in router.path_map.items() if name in reached]
                    task.took += [link_of(router, Target(key, NOWHERE)) for key in keys]

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **about: Any
    ) -> None:
        metadata = about.get("metadata") or {}
        if self.root is None:
            self.root = run_id
        elif parent_run_id == self.root and "langgraph_node" in metadata:
            task = Task(metadata["langgraph_node"], metadata["langgraph_step"])
            self.running[run_id] = self.tasks[metadata["langgraph_checkpoint_ns"]] = task
        elif parent_run_id in self.running and "seq:step:1" not in (about.get("tags") or ()):  # the node is step 1
            task = self.running[parent_run_id]
            routers = self.wiring.routers_of.get(task.node, [])
            done = sum(each is task for each, _ in self.routing.values()) if len(routers) > 1 else 0
            if done < len(routers) and about.get("name") == routers[done].branch.path.get_name():
                self.routing[run_id] = task, routers[done]

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        if run_id in self.routing:
            task, router = self.routing[run_id]
            task.took += [link_of(router, target) for target in _targets(outputs)]
        elif run_id in self.running:
            task = self.running[run_id]
            task.took += self.fixed.get(task.node, ())
            for part in outputs if isinstance(outputs, list | tuple) else [outputs]:
                self._take_in(task, part)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if (task := self.running.get(run_id)) is None:
            return
        if isinstance(error, ParentCommand):
            self._take_in(task, error.args[0])
        elif isinstance(error, GraphInterrupt):
            task.interrupted = True
        else:
            task.failed = True

    def _take_in(self, task: Task, result: Any) -> None:
        if isinstance(result, Command | Send):
            goto = result.goto if isinstance(result, Command) else result
            task.took += [jump_link(task.node, target) for target in _targets(goto)]
            result = getattr(result, "update", None)
        if isinstance(result, dict):
            task.wrote |= result
        elif hasattr(result, "__dict__"):  # a pydantic model or a dataclass
            task.wrote |= {key: value for key, value in vars(result).items() if key in self.wiring.builder.channels}


def _targets(result: Any) -> Iterator[Target]:
    for each in result if isinstance(result, list | tuple) else [result]:
        if isinstance(each, Send):
            yield Target(each.node, NOWHERE, sent=True)
        elif isinstance(each, Hashable):
            yield Target(each, NOWHERE)
