"""Exercises made up for a test."""

from euleragent_kit.course.exercise import read_exercise
from euleragent_kit.spec.source import Source


def made(kind, rest, format=1, **texts):
    blocks = "".join(f"{key}: |\n" + "".join(f"  {x}\n" for x in text.splitlines()) for key, text in texts.items())
    text = f"format: {format}\nkind: {kind}\ntitle: T\ntask: Do it.\n{blocks}{rest}"
    return read_exercise(Source.of_text(text, "made"))
