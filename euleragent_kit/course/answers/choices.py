"""Answers that pick among options. They are read generously, and never guessed."""

import re
from collections.abc import Iterator

from euleragent_kit.course.answers.likeness import quoted
from euleragent_kit.course.answers.short_text import AROUND, plain, said_in
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, Mistakes

LEAD_IN = re.compile(r"\A(i think )?(it is |(the|my) answers? (is|are) )?")
FILLERS = {"and", "both", "option", "options", "-", ""}
REASON = re.compile(r"\b(?:because|since)\b| -+ |[–—:]")
LONE_LETTER = re.compile(r"(?<![\w'’.])[a-z](?![\w'’]|\.\w)")  # not those of `I'd` or `e.g.`
ARTICLE = re.compile(r"\ba (?!(?:and|or|also|too|as|is|if|because|since|maybe|perhaps)\b)(?=\w)")


def read_choice(exercise: Exercise, answer: str, reveal: bool) -> Mistakes | Mistake:
    options, said = exercise.lettered, plain(said_in(answer, "answers?|choices?|options?"))
    picked = _words(said)
    if not picked <= options.keys():
        spelt = {letter for letter, option in options.items() if _spells_out(said, letter, plain(option.text))}
        picked = spelt if len(spelt) == 1 else set()
        if not spelt and said == "".join(letter for letter in options if letter in said):  # as in `bd`
            picked = set(said)
        picked = picked or _before_a_reason(exercise, said)
    if not picked:
        return Mistake(
            "unreadable",
            f"Answer with just the letter, or with commas between several. The options are {quoted(options)}.",
        )

    def judge(check: Check) -> Iterator[Mistake]:
        wanted = set(check.picks or ())
        if len(wanted) == 1 < len(picked):
            yield Mistake("wrong_choice", "Pick one option only.")
        for letter in sorted(picked - wanted):
            why = options[letter].why if reveal else None
            yield Mistake("wrong_choice", f"It is not ({letter}). {why or ''}".strip())
        if wanted - picked:
            yield Mistake("wrong_choice", "What you picked is right, and so is something else.")

    return judge


def _words(said: str) -> set[str]:
    return {word.strip(AROUND + "*:") for word in re.split(r"[\s,;&+/]+", LEAD_IN.sub("", said))} - FILLERS


def _before_a_reason(exercise: Exercise, said: str) -> set[str]:
    """The letters of `b, because ...`. None if the reason brings in another option, which might be a pick too."""
    options = exercise.lettered
    letters, *rest = REASON.split(said, maxsplit=1)
    picked, reason = _words(letters), "".join(rest).strip()
    named = set(LONE_LETTER.findall(ARTICLE.sub("", reason))) & options.keys()
    named |= {letter for letter, option in options.items() if plain(option.text) == reason}
    return picked if named <= picked <= options.keys() else set()


def _spells_out(said: str, letter: str, text: str) -> bool:
    """An option's whole text, or its letter and then its first words."""
    lettered = re.fullmatch(rf"\(?{letter}[.):]* (.+)", said)
    return said == text or bool(lettered and re.match(rf"{re.escape(lettered[1])}(?!\w)", text))


def explained(exercise: Exercise) -> tuple[str, ...]:
    """What a learner reads once the exercise is solved."""
    picks = {letter for check in exercise.checks + exercise.hidden for letter in check.picks or ()}
    options = [
        f"{'✓' if letter in picks else '✗'} **({letter})** {option.why}"
        for letter, option in exercise.lettered.items()
        if option.why
    ]
    return tuple(note.strip() for note in (*options, exercise.explanation) if note)
