"""Lesson 10's material. All of it is model-written for the lesson, and the drafts are model-labelled.

None of it was recorded from a judge at work, so it says nothing about how well any real model judges.
"""

from typing import Any, NamedTuple

# What a judge with the routes `finalize` and `revise` might send back. Only the first one approves.
OUTPUTS = {
    "capitals": "FINALIZE",
    "tidy": '{"route": "revise", "reason": "There is no date."}',
    "fenced": '```json\n{"route": "revise", "reason": "Add a date, then finalize."}\n```',
    "thinking": '<think>I could finalize. No, the date is missing.</think>{"route": "revise"}',
    "prose": "I would not finalize this yet.",
    "cut short": '{"reason": "Too early to finalize, as it',
    "invented": '{"route": "finalize_after_edits"}',
}

# A good draft apologises, names the order and says on which date it will arrive.
_TWELVE = [
    ("good", "We are sorry for the wait. Order A-1042 will arrive on 14 January.", "it has all three parts"),
    ("bad", "Order A-1042 has left our warehouse.", "no apology and no date"),
    ("bad", "We are sorry that order A-3310, placed on 2 January, is late.", "that is not a delivery date"),
    ("good", "Our apologies. The carrier will bring order A-2077 on 21 January.", "it has all three parts"),
    ("bad", "We are sorry. Your parcel will arrive on 16 January.", "it does not name the order"),
    ("bad", "Sorry, order A-4821 will not arrive on 12 January after all.", "it gives no new date"),
    ("good", "Please forgive the delay. Order A-5150 will reach you on January 18.", "it has all three parts"),
    ("bad", "Order A-6003 will arrive on 19 January.", "no apology"),
    ("bad", "We owe you no apology. Order A-7264 will arrive on 20 January.", "it refuses to apologise"),
    ("good", "Order A-8117 is due on 15 January. We are sorry that it is late.", "it has all three parts"),
    ("bad", "We are very sorry about order A-9432. It will be with you soon.", "no date"),
    ("bad", "Thank you for your message. It matters to us.", "it has none of the three parts"),
]
ROWS = [{"label": label, "text": text, "why": why} for label, text, why in _TWELVE]  # as `ek.measure` takes them


class Draft(NamedTuple):
    label: str
    text: str
    why: str


# The same material, as learners' copies of the first edition's lesson read it.
REPLIES = OUTPUTS
LABELLED = [Draft("finalize" if label == "good" else "revise", text, why) for label, text, why in _TWELVE]


class ScriptedModel:
    """Stands where a chat model would. It gives its outputs in turn, again and again, and keeps the last question."""

    scripted = True  # so `measure` asks it in order, and reports no model calls

    def __init__(self, *outputs: str) -> None:
        self.outputs, self.calls = outputs, 0
        self.messages: list[tuple[str, str]] = []
        self.schema: dict[str, Any] = {}

    def with_structured_output(self, schema: dict[str, Any], **_: Any) -> None:
        """Like a model that cannot be held to a schema, so an output can be as messy as the script likes."""
        self.schema = schema
        raise NotImplementedError

    def invoke(self, messages: list[tuple[str, str]]) -> Any:
        from langchain_core.messages import AIMessage

        self.messages, self.calls = messages, self.calls + 1
        return AIMessage(self.outputs[(self.calls - 1) % len(self.outputs)])
