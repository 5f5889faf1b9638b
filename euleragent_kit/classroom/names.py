"""The words in the name of a file or folder, and which of them could name a person."""

import re
import unicodedata
from functools import cache

from euleragent_kit.course.library import practice_files
from euleragent_kit.course.material import MATERIAL

# What people call a piece of work, or a version of it. Such a word still matches a student whom the roster calls so.
ROUTINE = re.compile(
    r"(?:hw|homework|assignment|ps|pset|lesson|week|version|attempt|untitled|copy)(?: ?\d\d?)?|v\d\d?"
    r"|late|final|draft|new|old|first|second|last|euleragent|course|notebooks?|submissions"
)
WORD = re.compile(rf"(?:{ROUTINE.pattern})(?!\S)|\S+")
COPY = re.compile(r"(?i)(?: ?\(\d+\)|[ -]+copy ?\d*)+$")  # as browsers, Jupyter and file managers name one
ENDING = re.compile(r"(?i)\.ipynb.*|\.\w+$")


def squash(text: str) -> str:
    """Letters and digits only, as Canvas puts a name into a file's name. A number loses its leading zeros."""
    letters = _spaced(text).replace(" ", "")
    if letters.isdecimal():
        return letters.lstrip("0") or "0"
    return letters


def words(name: str) -> list[str]:
    """`hw 3` is one word, so that its number is not taken for an ID."""
    return WORD.findall(_spaced(COPY.sub("", without_lesson(name))))


def is_routine(word: str) -> bool:
    """A number of one or two digits is a day, a month or a count."""
    return bool(ROUTINE.fullmatch(word)) or (word.isdecimal() and len(word) <= 2)


def says_nothing(name: str) -> bool:
    """About who is meant, as with `late` and `hw1 final`."""
    return all(map(ROUTINE.fullmatch, words(name)))


def own_words(name: str) -> tuple[str, ...]:
    """Those that could name a person: `ana` and `diaz`, of `Ana Diaz - ps1 final (2)`."""
    return tuple(word for word in words(name) if not is_routine(word))


def stem(file_name: str) -> str:
    """Without its ending and without a lesson's name, so that one student's lessons all have the same stem."""
    plain = ENDING.sub("", file_name)
    return without_lesson(plain).strip(" ._-") or plain or file_name


def without_lesson(name: str) -> str:
    return _lesson_pattern().sub("", name)


@cache
def lesson_names() -> tuple[str, ...]:
    shipped = {path.stem for path in MATERIAL.glob("notebooks/*.ipynb")}
    return tuple(sorted(shipped | {path.parent.name for path in practice_files().values()}))


@cache
def _lesson_pattern() -> re.Pattern[str]:
    lessons = "|".join([*map(re.escape, lesson_names()), r"lesson[ _-]?\d\d?"])
    return re.compile(rf"(?i)[ ._-]*(?:{lessons})(?: ?\(\d+\))?")


def _spaced(text: str) -> str:
    """In lower case, with one space for each run of punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    kept = [letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in folded]
    return " ".join("".join(kept).split())
