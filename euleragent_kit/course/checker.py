"""Exercise, answer -> result. Each kind reads the answer once, and gives a function that judges it by one check."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from euleragent_kit.analysis.search import TooManyStates
from euleragent_kit.course.answers.choices import explained, read_choice
from euleragent_kit.course.answers.graphs import read_graph_answer
from euleragent_kit.course.answers.predictions import read_prediction
from euleragent_kit.course.answers.python import SECONDS, read_program
from euleragent_kit.course.answers.rule_lists import read_rules
from euleragent_kit.course.answers.test_tables import read_tests
from euleragent_kit.course.cells import Cell, significant_lines
from euleragent_kit.course.exercise import SAFEGUARDS, Exercise
from euleragent_kit.course.result import Mistake, Mistakes, Result, meaning
from euleragent_kit.spec.parse import parse
from euleragent_kit.spec.source import Source

MOST_CHARACTERS = 20_000
MOST_VALUES = 3_000  # with aliases expanded
PASTED = re.compile(r"\A(?:[ \t]*(?:#.*|%%\w.*|```\w*)?\n)+|\n```\s*\Z")  # what may come along with copied text
IN_A_COMMENT = "A line that begins with `#` is a comment, and is not read. Put your answer on a line of its own."
YAML_READERS = {"repair": read_graph_answer, "write": read_graph_answer, "rules": read_rules, "tests": read_tests}


def check(
    exercise: Exercise, answer: str, *, reveal: bool = False, run_code: bool = False, seconds: float = SECONDS
) -> Result:
    """Judge an answer. Only with `reveal` does the result show a hidden check's content or a part of the solution.

    A Python answer is "not run" without `run_code`. With it, the answer may run for `seconds`.
    """
    answer = Source.of_text(answer).text.encode(errors="replace").decode()  # JSON can hold half a character
    if is_untouched(exercise, answer):
        typed = any(line.strip() not in exercise.starter for line in answer.splitlines() if "#" in line)
        return Result("untouched", 0, exercise.points, remark=IN_A_COMMENT if typed else "")
    if exercise.kind == "python" and not run_code:
        return Result("not run", 0, exercise.points)
    return judge_answer(exercise, _unwrapped(answer), reveal, seconds)


def is_untouched(exercise: Exercise, answer: str) -> bool:
    return significant_lines(_unwrapped(answer)) in ([], significant_lines(exercise.starter))


def answers_that_count(cells: Iterable[Cell], exercises: Mapping[str, Exercise]) -> dict[str, str]:
    """The last answer to each of these exercises. An untouched cell replaces nothing."""
    answers: dict[str, str] = {}
    for name, answer, _ in cells:
        if name in exercises and not (name in answers and is_untouched(exercises[name], answer)):
            answers[name] = answer
    return answers


def _unwrapped(answer: str) -> str:
    """Without a pasted `%%graph` line or code fence. Its lines keep their numbers."""
    return PASTED.sub(lambda found: "\n" * found[0].count("\n"), answer)


def judge_answer(exercise: Exercise, answer: str, reveal: bool, seconds: float = SECONDS) -> Result:
    """As `check`, but it judges the starter too."""
    judge = _read(exercise, answer, reveal, seconds)
    if isinstance(judge, Mistake):
        return Result("not yet", 0, exercise.points, judge)
    return judged(exercise, judge, reveal)


def judged(exercise: Exercise, judge: Mistakes, reveal: bool) -> Result:
    safeguards = (SAFEGUARDS,) if exercise.has_safeguards else ()
    for part, checks in (("public", exercise.checks), ("hidden", exercise.hidden), ("", safeguards)):
        for number, one in enumerate(checks, 1):
            try:
                mistake = next(judge(one), None)
            except TooManyStates:
                mistake = Mistake("too_large", "This graph has too many possible runs to check. Lower its limits.")
            if mistake is None:
                continue
            if part == "hidden" and not reveal:
                mistake = Mistake(mistake.key, f"A hidden check fails. {meaning(mistake.key)}")
            elif one.says and _was_tried(exercise, mistake):
                spelt_out = any(each.has for each in one.with_alternatives)  # the message of `has` is the answer
                own = "" if spelt_out else mistake.message
                mistake = replace(mistake, message=f"{one.says.strip()} {own}".rstrip())
            return Result("not yet", 0, exercise.points, mistake, f"{part} {number}" if part else "")
    notes = explained(exercise) if reveal else ()
    return Result("solved", exercise.points, exercise.points, notes=notes, held_back=exercise.held_back)


def _was_tried(exercise: Exercise, mistake: Mistake) -> bool:
    """An answer that is too large, or code that lacks the name to be run, gets no verdict on what a check asks."""
    return mistake.key != "too_large" and (exercise.kind, mistake.key) != ("python", "missing")


def _read(exercise: Exercise, answer: str, reveal: bool, seconds: float) -> Mistakes | Mistake:
    if len(answer) > MOST_CHARACTERS:
        return Mistake("too_large", f"An answer may have {MOST_CHARACTERS:,} characters. This has {len(answer):,}.")
    if exercise.kind == "python":
        return read_program(exercise, answer, seconds)
    if exercise.kind in YAML_READERS:
        if "*" in answer and _is_huge(parse(exercise.source(answer))[0]):
            return Mistake("too_large", f"With its aliases expanded, this answer has over {MOST_VALUES:,} values.")
        return YAML_READERS[exercise.kind](exercise, answer)
    return read_choice(exercise, answer, reveal) if exercise.kind == "choice" else read_prediction(exercise, answer)


def _is_huge(data: Any) -> bool:
    values, characters = [data], 0
    for value in values:
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        characters += len(value) if isinstance(value, str) else 0
        if len(values) > MOST_VALUES or characters > 2 * MOST_CHARACTERS:
            return True
    return False
