"""Which inputs lead a rule judge to which decision.

Each rule reads one thing: the text, or one field. So the inputs that one rule decides are a set of sample texts and a
set of sample values for each field, in any combination. That is a `Pool`, and each set is the bits of an integer.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from euleragent_kit.analysis.samples import MISSING, texts_for, values_for
from euleragent_kit.rules import Rule, RuleFailure, hits
from euleragent_kit.spec.conditions import ERROR

Pool = tuple[int, ...]  # the text first, then the fields
Judge = Mapping[str, Any]  # as the IR has it


class Decision(NamedTuple):
    choice: str
    pauses: bool = False

    def __str__(self) -> str:
        return "fails" if self.choice == ERROR else f"picks {self.choice}" + " after an approval" * self.pauses


class Inputs:
    """Sample inputs for some rule judges. `complete` says that every real input is decided like one of them."""

    def __init__(self, judges: Iterable[Judge]) -> None:
        self._judges = list(judges)  # kept, so that their ids stay theirs
        self._rules = {id(judge): [Rule.from_ir(rule) for rule in judge["rules"]] for judge in self._judges}
        on_field: dict[str, list[Rule]] = {}
        for rule in (rule for rules in self._rules.values() for rule in rules if rule.field):
            on_field.setdefault(str(rule.field), []).append(rule)
        on_text = dict.fromkeys(tuple(rule for rule in rules if not rule.field) for rules in self._rules.values())
        texts, self.complete = texts_for([rules for rules in on_text if rules])
        self._fields: list[str | None] = [None, *on_field]
        self._samples: list[list[Any]] = [texts, *map(values_for, on_field.values())]
        self.everything: Pool = tuple((1 << len(samples)) - 1 for samples in self._samples)
        self._tested = {key: self._test(rules) for key, rules in self._rules.items()}

    @property
    def blind(self) -> bool:
        """Whether some rule hits none of the samples."""
        return any(not hit for tested in self._tested.values() for _, hit, _ in tested)

    def decisions(self, judge: Judge, pool: Pool) -> Iterator[tuple[Decision, Pool]]:
        """Split a pool by what the judge makes of it. Failures come last."""
        failures = []
        for rule, (slot, hit, failed) in zip(self._rules[id(judge)], self._tested[id(judge)], strict=True):
            if pool[slot] & hit:
                yield Decision(rule.route, rule.require_confirm), _only(pool, slot, hit)
            if pool[slot] & failed:
                failures.append((Decision(ERROR), _only(pool, slot, failed)))
            pool = _only(pool, slot, ~(hit | failed))
            if not pool[slot]:
                break
        else:
            yield Decision(judge["otherwise"], judge["park"]), pool
        yield from failures

    def pick(self, pool: Pool) -> tuple[str, dict[str, Any]]:
        """The plainest text and state in a pool."""
        text, *values = (
            samples[(bits & -bits).bit_length() - 1] for samples, bits in zip(self._samples, pool, strict=True)
        )
        return text, {
            str(key): value for key, value in zip(self._fields[1:], values, strict=True) if value is not MISSING
        }

    def worded(self, pool: Pool) -> str:
        text, state = self.pick(pool)
        parts = [f"the text {json.dumps(text, ensure_ascii=False)}"] * (pool[0] != self.everything[0])
        parts += [f"the state {json.dumps(state, ensure_ascii=False)}"] * (pool[1:] != self.everything[1:])
        return " and ".join(parts) or "any input"

    def _test(self, rules: list[Rule]) -> list[tuple[int, int, int]]:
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


def _only(pool: Pool, slot: int, bits: int) -> Pool:
    return (*pool[:slot], pool[slot] & bits, *pool[slot + 1 :])
