"""The course map, in a learner's folder with every exercise solved and every lesson's outputs saved."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from courses import learn, type_answers

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.library import all_practice
from euleragent_kit.course.material import shipped_lessons
from euleragent_kit.lab import launch, views
from euleragent_kit.notebook.exercise import answer


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, exercises = Path(scratch, "course"), all_practice()
        os.environ.update(launch.environment(folder), XDG_CACHE_HOME=scratch)
        yield Row("copy the course", f"{best(lambda: learn(folder), 1) * 1000:.0f} ms")
        for lesson in shipped_lessons():
            shutil.copy(lesson, folder / "notebooks")
        type_answers(folder, {name: exercise.solution for name, exercise in exercises.items()})
        seconds = best(lambda: ek.progress(folder), 1)
        yield Row(f"the map of {len(exercises)} solved exercises, none checked before", f"{seconds:.1f} s")
        assert ek.progress(folder).solved == len(exercises)

        name = next(name for name, exercise in exercises.items() if "StateGraph" in exercise.solution)
        edits = itertools.count()

        def after_a_save(show) -> float:
            text = f"{exercises[name].solution}\nedit = {next(edits)}"
            answer(write_cell(name, text))
            type_answers(folder, {name: text})
            return best(show, 1)

        for what, show in (
            ("`ek.progress()`", lambda: ek.progress(folder).as_html()),
            ("the panel's request", lambda: views.panel(folder, "")),
        ):
            seconds = min(after_a_save(show) for _ in range(5))
            yield Row(f"{what} after a save, all solved", f"{seconds * 1000:.0f} ms", "under 200 ms", seconds < 0.2)
        command = [sys.executable, "-m", "euleragent_kit", "progress", folder]
        seconds = best(lambda: subprocess.run(command, check=True, capture_output=True), 3)
        yield Row("`euleragent progress`, all solved, with Python's start", f"{seconds * 1000:.0f} ms")
