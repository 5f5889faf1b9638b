"""Seeded work for a graph's nodes. Run as a script, it plays exported files with the kit out of reach."""

import asyncio
import json
import random
import runpy
import sys
from functools import cache
from pathlib import Path

TEXTS = [
    "fail", "PASS\r\n", "ok", "did not pass", "", "refund my parcel", "where is my order", "my lawyer", "a surcharge",
    "catalog", "the  LOGS", "查看log", "nginx日志", "\u1109\u1175\u11af\u1111\u1162",
]  # fmt: skip
VALUES = [0, 1, 2, 0.5, True, False, None, "track", "1", [1]]
FIELDS = ["score", "missing_information", "intent", "x"]
TOOLS = ["web.search", "file.write", "shell.exec"]
SCHEMA = {
    "notes": {"type": "list", "merge": "append_list"},
    "total": {"type": "integer", "merge": "sum_int"},
    "log": {"type": "string", "merge": "concat_str"},
    "first": {"type": "float", "merge": "first_write"},
    "last": {"type": "dict"},
}


class Script:
    """Everything is drawn from one generator, so a call too many or too few changes all that follows."""

    def __init__(self, case):
        self.random = random.Random(case["seed"])
        self.seen, self.writers = [], case["writers"]
        fields = {name: self.random.choice(VALUES) for name in FIELDS if self.random.random() < 0.85}
        usual = {"score": self.random.randint(0, 2), "missing_information": self.random.random() < 0.3}
        fields |= usual if self.random.random() < 0.7 else {}
        self.text, self.fields = self.random.choice(TEXTS), {k: v for k, v in fields.items() if k in case["read"]}
        self.writes_fields, self.awaited = case["fields"], self.random.random() < 0.5
        self.tools = {name: self.plain_or_async(self.tool(name)) for name in TOOLS}
        self.nodes = {name: self.writer(name, case["tools"]) for name in case["writers"]}
        self.nodes |= {
            name: self.judge(name, routes) for name, routes in case["judges"].items() if self.random.random() < 0.7
        }
        self.nodes = {name: self.plain_or_async(function) for name, function in self.nodes.items()}

    def plain_or_async(self, function):
        async def later(given):
            await asyncio.sleep(0)
            return function(given)

        return later if self.random.random() < 0.3 else function

    def some_fields(self):
        number = self.random.randint(0, 9)
        values = {"notes": [number], "total": number, "log": str(number), "first": number / 2, "last": {"n": number}}
        fields = {name: value for name, value in values.items() if self.writes_fields and self.random.random() < 0.5}
        return fields | self.random.choice([{}] * 30 + [{"ntoes": []}, {"total": "1"}])

    def called(self, name, state):
        keys = ["text", "route", "error", "judge.suggestions", "run.rejected_text", "x", *SCHEMA]
        self.seen.append([name, *(state.get(key) for key in keys)])
        state["text"] = "a function cannot change the state"
        if self.random.random() < 0.12:
            raise OSError("down")

    def writer(self, name, tools):
        def write(state):
            self.called(name, state)
            text, count = self.random.choice(TEXTS), self.random.randint(0, 4) if tools else 0
            calls = [(self.random.choice(TOOLS), self.random.choice(["a b", "A  b", "c"])) for _ in range(count)]
            whole = {"text": text, "tool_calls": calls} if tools else {"text": text}
            whole |= self.some_fields()
            return self.random.choice([text, text, whole, whole, whole, whole, whole, None])

        return write

    def judge(self, name, routes):
        def decide(state):
            self.called(name, state)
            route = self.random.choice(routes)
            verdict = {"route": route, "suggestions": self.random.choice([["shorter"], "kinder"])} | self.some_fields()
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
        if kind == "verdict":
            return self.random.choice(routes)
        edit, refusal = {"approve": True, "text": "edited", "tool_calls": []}, {"approve": False, "reason": "too rude"}
        if node not in self.writers:
            del edit["tool_calls"]
        return self.random.choice([True, True, True, True, edit, False, refusal])

    def result(self, outcome, path, state):
        kept = {key: state.get(key) for key in ("text", "route", "error", *SCHEMA)}
        return {"outcome": outcome, "path": path, "seen": self.seen, **kept}


def play_app(app, script, stopped):
    from langgraph.types import Command

    def invoke(given):
        thread = {"configurable": {"thread_id": "1"}}
        return asyncio.run(app.ainvoke(given, thread)) if script.awaited else app.invoke(given, thread)

    try:
        state = invoke({"text": script.text, **script.fields})
        while "__interrupt__" in state:
            asked = state["__interrupt__"][0].value
            state = invoke(Command(resume=script.answer(asked["kind"], asked["node"], asked.get("routes"))))
    except stopped as stop:
        return script.result(stop.outcome, stop.path, stop.state)
    path = [step["node"] for step in state[":run"]["steps"] if step.get("ran", True)]
    return script.result("finalized", state.get("run.path", path), state)


@cache
def load(file):
    return runpy.run_path(file)


def play(case):
    from langgraph.checkpoint.memory import InMemorySaver

    module, script = load(case["file"]), Script(case)
    tools = {"tools": script.tools} if case["tools"] else {}
    return play_app(module["build"](script.nodes, **tools, checkpointer=InMemorySaver()), script, module["RunStopped"])


if __name__ == "__main__":
    sys.modules["euleragent_kit"] = None  # importing it is now an error
    print(json.dumps([play(case) for case in json.loads(Path(sys.argv[1]).read_bytes())]))
