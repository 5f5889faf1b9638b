"""Checking an answer, with its feedback drawn, and the course map."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.course.cells import write_cell
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.course.vetting import vet
from euleragent_kit.notebook.exercise import answer


def cell_output(source: str) -> object:
    return answer(source)._repr_mimebundle_()


def measure() -> Iterator[Row]:
    exercises = [practice(name) for name in practice_files()]
    for kind in dict.fromkeys(exercise.kind for exercise in exercises):
        seconds, name = max(
            (best(partial(cell_output, write_cell(exercise.name, text)), 5), exercise.name)
            for exercise in exercises
            if exercise.kind == kind
            for text in (exercise.solution or "", *exercise.wrong)
        )
        goal = "under 100 ms", seconds < 0.1
        yield Row(f"check and show the slowest `{kind}` answer ({name})", f"{seconds * 1000:.0f} ms", *goal)
    seconds, name = max((best(partial(vet, exercise), 1), exercise.name) for exercise in exercises)
    yield Row(f"vet the slowest exercise, with its mutants ({name})", f"{seconds:.1f} s")
    for state, field in (("untouched", "starter"), ("solved", "solution")):
        with tempfile.TemporaryDirectory() as folder:
            cells = [{"cell_type": "code", "source": write_cell(one.name, getattr(one, field))} for one in exercises]
            Path(folder, "all.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
            seconds = best(partial(ek.progress, folder), 2)
        yield Row(f"progress, {len(exercises)} exercises {state}", f"{seconds * 1000:.0f} ms")
