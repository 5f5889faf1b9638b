"""Is an exercise fit to hand out?"""

from collections.abc import Iterator
from functools import partial

from euleragent_kit.analysis.testing.mutants import Mutant, mutants
from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import load
from euleragent_kit.course.answers.graphs import graph_mistakes
from euleragent_kit.course.cells import significant_lines
from euleragent_kit.course.checker import check, judge_answer, judged
from euleragent_kit.course.exercise import Exercise, public_copy


def vet(exercise: Exercise) -> list[str]:
    """What is wrong with an exercise, in sentences. It runs the exercise's own Python answers."""
    try:
        return list(_problems(exercise))
    except KitError as error:
        return [f"A graph or a run in the exercise is faulty.\n{error}"]


def _problems(exercise: Exercise) -> Iterator[str]:
    if not exercise.solution:
        yield "It has no solution, so nothing shows that it can be solved."
        return
    if significant_lines(exercise.starter) and judge_answer(exercise, exercise.starter, True).status == "solved":
        yield "The starter passes every check."
    rights = {f"Right answer {number}": answer for number, answer in enumerate(exercise.right, 1)}
    for name, answer in ({"The solution": exercise.solution} | rights).items():
        if (result := check(exercise, answer, reveal=True, run_code=True)).status != "solved":
            yield f"{name} does not pass.\n{result.text}"
    for number, answer in enumerate(exercise.wrong, 1):
        if (result := check(exercise, answer, run_code=True)).status != "not yet":
            yield f"Wrong answer {number} is not refused: it is {result.status}."
    for letter, option in exercise.lettered.items():
        if not option.why:
            yield f"Option ({letter}) has no `why`."
    for public in public_copy(exercise).checks:
        if any(holds_solution(exercise, one.like or "") for one in public.with_alternatives):
            yield "A public check holds the text of the solution. Move it to `hidden`."


def holds_solution(exercise: Exercise, text: str) -> bool:
    """Whatever its spacing. A solution as short as `b` must be the whole text."""
    solution, text = ("".join("".join(significant_lines(each)).split()) for each in (exercise.solution or "", text))
    return bool(solution) and (solution in text if len(solution) > 15 else solution == text.strip("`"))


def accepted_mutants(exercise: Exercise) -> list[Mutant]:
    """For a graph exercise: the graphs that are one slip away from the solution, and pass all the same."""
    return [
        mutant
        for mutant in mutants(load(exercise.source(exercise.solution or "")))
        if judged(exercise, partial(graph_mistakes, exercise, mutant.graph), False).status == "solved"
    ]
