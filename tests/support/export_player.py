"""Seeded work for a graph's nodes. Run as a script, it plays exported files with the kit out of reach."""

import json
import random
import runpy
import sys
from pathlib import Path

TEXTS = [
    "fail", "PASS\r\n", "ok", "did not pass", "", "refund my parcel", "where is my order", "my lawyer", "a surcharge",
    "catalog", "the  LOGS", "查看log", "nginx日志", "\u1109\u1175\u11af\u1111\u1162",
]  # fmt: skip
VALUES = [0, 1, 2, 0.5, True, False, None, "track", "1", [1]]
FIELDS = ["score", "missing_information", "intent", "x"]
TOOLS = ["web.search", "file.write", "shell.exec"]


class Script:
    """Everything is drawn from one generator, so a call too many or too few changes all that follows."""

    def __init__(self, case):
        self.random = random.Random(case["seed"])
        self.seen = []
        fields = {name: self.random.choice(VALUES) for name in FIELDS if self.random.random() < 0.85}
        usual = {"score": self.random.randint(0, 2), "missing_information": self.random.random() < 0.3}
        self.text, self.fields = self.random.choice(TEXTS), fields | (usual if self.random.random() < 0.7 else {})
        self.tools = {name: self.tool(name) for name in TOOLS}
        self.nodes = {name: self.writer(name, case["tools"]) for name in case["writers"]}
        self.nodes |= {
            name: self.judge(name, routes) for name, routes in case["judges"].items() if self.random.random() < 0.7
        }

    def called(self, name, state):
        error = state["error"] is not None
        self.seen.append([name, state["text"], state["route"], state["judge.suggestions"][:], error, state.get("x")])
        state["text"] = "a function cannot change the state"
        if self.random.random() < 0.12:
            raise OSError("down")

    def writer(self, name, tools):
        def write(state):
            self.called(name, state)
            text, count = self.random.choice(TEXTS), self.random.randint(0, 4) if tools else 0
            calls = [(self.random.choice(TOOLS), self.random.choice(["a b", "A  b", "c"])) for _ in range(count)]
            whole = {"text": text, "tool_calls": calls} if tools else {"text": text}
            return self.random.choice([text, text, whole, whole, whole, whole, whole, None])

        return write

    def judge(self, name, routes):
        def decide(state):
            self.called(name, state)
            route = self.random.choice(routes)
            verdict = {"route": route, "suggestions": self.random.choice([["shorter"], "kinder"])}
            odd = ["Nope", None, {}, {"route": route, "require_confirm": True}]
            return self.random.choice([route, verdict] * 10 + odd)

        return decide

    def tool(self, name):
        def call(given):
            self.seen.append([name, given])
            if self.random.random() < 0.2:
                raise OSError("down")
            return self.random.choice([None, f"{name} found it"])

        return call

    def answer(self, kind, node, routes):
        self.seen.append([kind, node])
        return self.random.choice(routes) if kind == "verdict" else self.random.random() < 0.75

    def result(self, outcome, path, state):
        return {"outcome": outcome, "path": path, "text": state["text"], "route": state["route"], "seen": self.seen}


def play(case):
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command

    module, script, thread = runpy.run_path(case["file"]), Script(case), {"configurable": {"thread_id": "1"}}
    tools = {"tools": script.tools} if case["tools"] else {}
    app = module["build"](script.nodes, **tools, checkpointer=InMemorySaver())
    try:
        state = app.invoke({"text": script.text, **script.fields}, thread, durability="exit")
        while "__interrupt__" in state:
            asked = state["__interrupt__"][0].value
            answer = script.answer(asked["kind"], asked["node"], asked.get("routes"))
            state = app.invoke(Command(resume=answer), thread, durability="exit")
    except module["RunStopped"] as stop:
        return script.result(stop.outcome, stop.path, stop.state)
    return script.result("finalized", state["run.path"], state)


if __name__ == "__main__":
    sys.modules["euleragent_kit"] = None  # importing it is now an error
    print(json.dumps([play(case) for case in json.loads(Path(sys.argv[1]).read_bytes())]))
