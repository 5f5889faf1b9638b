"""Threads that pause part-way through a loop. Run by commit 8dea5f7, this wrote tests/released/paused_threads.zip."""

import sqlite3
import sys
import zipfile

from apps import APPS
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

import euleragent_kit as ek

GRAPH = """\
defaults: {max_iterations: 4, max_total_tool_calls: 2, max_model_calls: 30}
nodes:
  - {id: draft, kind: llm}
  - {id: review, kind: judge, judge: {route_values: [send, again]}}
  - {id: search, kind: llm, runner: {mode: plan, force_tool: web.search, max_loops: 3}}
  - id: check
    kind: judge
    judge: {route_values: [fine, unsure], rules: [{route: fine, field: amount, below: 100}], park: true}
edges:
  - {from: draft, to: review}
  - {from: review, to: check, when: judge.route == send}
  - {from: review, to: search, when: judge.route == again}
  - {from: search, to: review}
  - {from: check, to: finalize, when: judge.route == fine}
  - {from: check, to: finalize, when: judge.route == unsure}
"""
AGAIN = {"route": "again", "suggestions": ["Add the date."]}
ANSWERS = {  # each thread's answers before it was saved, and those that end it
    "first verdict": ([], [AGAIN, True, "send", True]),
    "approval": ([AGAIN, True, AGAIN], [True, AGAIN, True, AGAIN]),
    "verdict": ([AGAIN, True, AGAIN, True], [AGAIN, True, "send", True]),
    "parked": (["send"], [True]),
    "refusal": ([AGAIN], [False]),
}


def app_on(database, way, searches):
    nodes = {
        "draft": lambda state: f"Dear {state['customer']}",
        "search": lambda state: " ".join([state["customer"], *state["judge.suggestions"]]),
    }
    tools = {"web.search": lambda query: searches.append(query) or "Found."}
    return APPS[way](ek.load(text=GRAPH), nodes=nodes, tools=tools, checkpointer=SqliteSaver(database))


def thread(way, name):
    return {"configurable": {"thread_id": f"{way} {name}"}}


if __name__ == "__main__":
    database = sqlite3.connect(":memory:", check_same_thread=False)
    for way in APPS:
        app = app_on(database, way, [])
        for name, (answers, _) in ANSWERS.items():
            app.invoke({"text": "Hello", "customer": "Ada", "amount": 500}, thread(way, name))
            for answer in answers:
                app.invoke(Command(resume=answer), thread(way, name))
    with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("threads.sqlite", database.serialize())
