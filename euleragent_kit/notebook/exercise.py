"""`%%exercise NAME`: the cell holds the answer, and its output holds the task and the feedback."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.course.cells import read_cell

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

    from euleragent_kit.classroom.saved import SavedScore
    from euleragent_kit.course.exercise import Exercise
    from euleragent_kit.course.result import Result

_defined: dict[str, "Exercise"] = {}
_last_run: dict[str, str] = {}  # each exercise's answer


def register(shell: "InteractiveShell") -> None:
    if _as_typed not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, _as_typed)

    def exercise(line: str, cell: str) -> Sheet:
        """%%exercise NAME [hint]: check the answer in this cell."""
        return answer(f"%%exercise {line}\n{cell}" if line else cell)

    shell.register_magic_function(exercise, "cell")


class Homework:
    """The first cell of a homework notebook. It lets `%%exercise` find exercises that are given as texts."""

    def __init__(self, *texts: str) -> None:
        from euleragent_kit.course.exercise import read_exercise
        from euleragent_kit.spec.source import Source

        self.folder = Path.cwd()  # a kernel starts in its notebook's folder
        self.exercises = {one.name: one for one in (read_exercise(Source.of_text(text)) for text in texts)}
        _defined.update(self.exercises)

    def saved_score(self) -> "SavedScore":
        from euleragent_kit.classroom.saved import saved_score

        return saved_score(self.exercises, self.folder, _last_run)

    def __repr__(self) -> str:
        return f"<Homework ready: {len(self.exercises)} to solve>"


def prepare(set_up_cell: str) -> None:
    """The extension calls this before an answer runs, so that homework needs no other cell after a restart."""
    from euleragent_kit.course.library import homework_in
    from euleragent_kit.course.processes import start_ahead

    start_ahead()  # for the first answer in Python
    for name, exercise in homework_in(set_up_cell).items():
        _defined.setdefault(name, exercise)


def _as_typed(lines: list[str]) -> list[str]:
    """Hand the whole cell over before IPython changes it, so that the notebook reads what the grader will."""
    source = "".join(lines)
    return [f"get_ipython().run_cell_magic('exercise', '', {source!r})\n"] if read_cell(source) else lines


def answer(source: str) -> "Sheet":
    from euleragent_kit.course.checker import check
    from euleragent_kit.course.exercise import read_exercise
    from euleragent_kit.course.library import practice
    from euleragent_kit.course.remembered import remember

    cell = read_cell(source)
    if cell is None or not cell.name:
        raise KitError("The first line needs the name of the exercise, like this: %%exercise four_routes")
    if cell.words not in ((), ("hint",)):
        raise KitError(f"Put your answer on the lines below `%%exercise {cell.name}`. Only `hint` may follow the name.")
    is_file = cell.name.endswith((".yaml", ".yml"))  # for an author who is trying an exercise out
    exercise = read_exercise(cell.name) if is_file else _defined.get(cell.name) or practice(cell.name)
    _last_run[exercise.name] = cell.answer
    result = check(exercise, cell.answer, reveal=exercise.solution is not None, run_code=True)
    remember(exercise, cell.answer, result)  # the map will ask at the next save
    return Sheet(exercise, cell.answer, result, bool(cell.words))


@dataclass(frozen=True, repr=False)
class Sheet(Shown):
    """Plain HTML and no widget, so it is the same tomorrow. Each hint is folded inside the one before it."""

    exercise: "Exercise"
    answer: str
    result: "Result"
    wants_hint: bool

    def as_text(self) -> str:
        exercise = self.exercise
        options = [f"({letter}) {option.text.strip()}" for letter, option in exercise.lettered.items()]
        parts = [f"Exercise: {exercise.title}", exercise.task.strip(), "\n".join(options), self.result.text]
        return "\n\n".join(filter(None, parts))

    def as_html(self) -> str:
        from euleragent_kit.checks import validate
        from euleragent_kit.course.feedback import markdown
        from euleragent_kit.course.task import picture, task_html
        from euleragent_kit.render.page import fill

        exercise, status = self.exercise, self.result.status
        in_homework = _defined.get(exercise.name) is exercise  # which has the task in the cell above
        own_graph = status == "solved" and exercise.kind in ("repair", "write")
        helped = status != "untouched" or self.wants_hint
        return fill(
            "exercise.html",
            exercise=exercise,
            task=task_html(exercise, with_words=not in_homework, with_starter=status == "untouched"),
            markdown=markdown,
            picture=picture(validate(exercise.source(self.answer), lang="en")) if own_graph else "",
            result=self.result,
            hints=exercise.hints if helped and (status != "solved" or self.wants_hint) else (),
            solution=exercise.solution if helped else None,
            wants_hint=self.wants_hint,
        )

    def __repr__(self) -> str:
        return f"<Exercise {self.exercise.name}: {self.result.status}>"
