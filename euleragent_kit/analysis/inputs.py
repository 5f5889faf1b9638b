"""Which inputs lead a rule judge to which decision.

Each rule reads one thing: the text, or one field. So the inputs that one rule decides are a set of sample texts and a
set of sample values for each field, in any combination. That is an `InputSet`. Each of its sets is the bits of an
integer, because a search splits and compares them many thousands of times.
"""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from euleragent_kit.analysis.samples import MISSING, texts_for, values_for
from euleragent_kit.routing.rules import Decision, Rule, RuleFailure, RuleJudge, hits
from euleragent_kit.spec.conditions import ERROR

InputSet = tuple[int, ...]  # the text first, then the fields
FAILS = Decision(ERROR)


def in_words(decision: Decision) -> str:
    if decision == FAILS:
        return "fails"
    return f"picks {decision.route} after an approval" if decision.confirm else f"picks {decision.route}"


class Inputs:
    """Sample inputs for some rule judges. `complete` says that every real input is decided like one of them."""

    def __init__(self, judges: Collection[RuleJudge], allows: Callable[[str, Any], bool] = lambda *_: True) -> None:
        """`allows` says whether a field can have a value."""
        on_field: dict[str, list[Rule]] = {}
        for rule in (rule for judge in judges for rule in judge.rules if rule.field):
            on_field.setdefault(str(rule.field), []).append(rule)
        on_text = dict.fromkeys(tuple(rule for rule in judge.rules if not rule.field) for judge in judges)
        texts, self.complete = texts_for([rules for rules in on_text if rules])
        self._fields: list[str | None] = [None, *on_field]
        self._samples: list[list[Any]] = [texts]
        for name, rules in on_field.items():
            self._samples.append([value for value in values_for(rules) if value is MISSING or allows(name, value)])
        self.everything: InputSet = tuple((1 << len(samples)) - 1 for samples in self._samples)
        self._tested = {judge: self._test(judge.rules) for judge in judges}

    @property
    def blind(self) -> bool:
        """Whether some rule hits none of the samples."""
        return any(not hit for tested in self._tested.values() for _, hit, _ in tested)

    def decisions(self, judge: RuleJudge, possible: InputSet) -> Iterator[tuple[Decision, InputSet]]:
        """Split a set of inputs by what the judge makes of it. Failures come last."""
        failures = []
        for number, (slot, hit, failed) in enumerate(self._tested[judge], 1):
            if possible[slot] & hit:
                yield judge.decision(number), _only(possible, slot, hit)
            if possible[slot] & failed:
                failures.append((FAILS, _only(possible, slot, failed)))
            possible = _only(possible, slot, ~(hit | failed))
            if not possible[slot]:
                break
        else:
            yield judge.decision(0), possible
        yield from failures

    def disagreements(self, one: RuleJudge, other: RuleJudge) -> Iterator[tuple[Decision, Decision, InputSet]]:
        """What two judges decide, for each set of inputs on which they differ."""
        for ours, possible in self.decisions(one, self.everything):
            for theirs, shared in self.decisions(other, possible):
                if ours != theirs:
                    yield ours, theirs, shared

    def pick(self, possible: InputSet) -> tuple[str, dict[str, Any]]:
        """The plainest text and state in a set."""
        text, *values = (
            samples[(bits & -bits).bit_length() - 1] for samples, bits in zip(self._samples, possible, strict=True)
        )
        return text, {
            str(key): value for key, value in zip(self._fields[1:], values, strict=True) if value is not MISSING
        }

    def worded(self, possible: InputSet) -> str:
        text, state = self.pick(possible)
        parts = []
        if possible[0] != self.everything[0]:
            parts.append(f"the text {json.dumps(text, ensure_ascii=False)}")
        if possible[1:] != self.everything[1:]:
            parts.append(f"the state {json.dumps(state, ensure_ascii=False)}")
        return " and ".join(parts) or "any input"

    def _test(self, rules: Sequence[Rule]) -> list[tuple[int, int, int]]:
        """For each rule: what it reads, the samples that it hits, and those that it cannot test."""
        slots = [self._fields.index(rule.field) for rule in rules]
        hit, failed = [0] * len(rules), [0] * len(rules)
        for slot in set(slots):
            readers = [index for index, read in enumerate(slots) if read == slot]
            # A text is prepared once for all its rules. A field's rules go one by one, as each can fail by itself.
            for group in [readers] if slot == 0 else [[index] for index in readers]:
                tested = [rules[index] for index in group]
                for bit, sample in enumerate(self._samples[slot]):
                    state = {} if slot == 0 or sample is MISSING else {str(self._fields[slot]): sample}
                    try:
                        for number, _ in hits(tested, "" if slot else sample, state):
                            hit[group[number - 1]] |= 1 << bit
                    except RuleFailure:
                        failed[group[-1]] |= 1 << bit
        return list(zip(slots, hit, failed, strict=True))


def _only(possible: InputSet, slot: int, bits: int) -> InputSet:
    return (*possible[:slot], possible[slot] & bits, *possible[slot + 1 :])
