"""Which homework is a notebook? Its first code cell holds the exercises that it was handed out with."""

import html
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from euleragent_kit.course.cells import sources_in
from euleragent_kit.course.exercise import Exercise, public_text
from euleragent_kit.course.library import homework_texts

RECORD = "euleragent_homework"  # in the notebook's metadata, which outlasts a deleted or edited cell
WORDING = "title", "task"
MATERIAL = "kind", "starter", "graph", "given", "files", "options"


class Question(NamedTuple):
    """What an exercise asks. Its hints, points and checks may change without making it another one."""

    wording: str
    material: str


class Handout(NamedTuple):
    title: str
    questions: tuple[tuple[str, Question], ...]  # each with its name

    def asks_all_of(self, other: "Handout") -> bool:
        """It may ask more, as an exercise can be withdrawn."""
        ours = dict(self.questions)
        return all(name in ours and _is_same(ours[name], question) for name, question in other.questions)


def _is_same(one: Question, other: Question) -> bool:
    """But for typing slips. Any other word may be all that tells this week's task from last week's."""
    ours, theirs = one.wording.split(), other.wording.split()
    return one.material == other.material and len(ours) == len(theirs) and all(map(_is_same_word, ours, theirs))


def _is_same_word(one: str, other: str) -> bool:
    one, other = one.strip(".,:;?!"), other.strip(".,:;?!")
    if one == other:
        return True
    longest = max(len(one), len(other))
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return (one + other).isalpha() and longest > 3 and shared >= longest - 1


def handout_of(exercises: Iterable[Exercise], title: str = "") -> Handout:
    return Handout(title, _questions(tuple(map(public_text, exercises))))


def record(exercises: Iterable[Exercise], title: str) -> dict[str, Any]:
    """For the notebook's metadata."""
    texts = tuple(map(public_text, exercises))
    return {"title": title, "questions": dict(_questions(texts)), "checks": digest(texts)}


def read_handout(notebook: bytes) -> Handout | None:
    """None for a notebook that `assign` did not make, such as a lesson. Raises Unreadable if it is damaged."""
    if b"Homework(" not in notebook and RECORD.encode() not in notebook:
        return None
    set_ups, recorded = set_ups_in(notebook), record_in(notebook)
    headings = [text.partition("\n")[0][2:] for text in sources_in(notebook, "markdown") if text.startswith("# ")]
    title = str(recorded.get("title") or html.unescape(next(iter(headings), "")))[:200]
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if set_ups:
            return Handout(title, _questions(homework_texts(set_ups[-1])))
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        return Handout(title, tuple((name, Question(*map(str, asks))) for name, asks in recorded["questions"].items()))
    return None


def record_in(notebook: bytes) -> Mapping[str, Any]:
    """Empty in a hand-out from the kit's first edition."""
    with suppress(ValueError, TypeError, KeyError):
        return dict(json.loads(notebook)["metadata"][RECORD])
    return {}


def set_ups_in(notebook: bytes) -> list[str]:
    """The cells that hold exercises. A student may have copied the one that was handed out."""
    return [source for source in sources_in(notebook) if "Homework(" in source and homework_texts(source)]


@lru_cache(maxsize=16)
def _questions(texts: tuple[str, ...]) -> tuple[tuple[str, Question], ...]:
    questions = []
    for fields in map(json.loads, texts):
        wording = " ".join(word for name in WORDING for word in fields[name].split())
        material = digest([fields.get(name) or None for name in MATERIAL])
        questions.append((str(fields["name"]), Question(wording, material)))
    return tuple(questions)


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
