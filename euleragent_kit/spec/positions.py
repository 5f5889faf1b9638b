"""From a place in the data back to the text: lines, columns, and the report that shows them."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import yaml

from euleragent_kit.diagnostics import Diagnostic, Fault, Fix, Place, Report
from euleragent_kit.diagnostics.catalogue import CODES, code_of, is_error, language, phrase, word
from euleragent_kit.spec.edits import Spot, edits_for, end_of
from euleragent_kit.spec.source import Source

MOST_ERRORS = 1000  # in one report


class Positions:
    """Parses the text again, keeping marks. A valid file never pays for that."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self._keys: dict[int, dict[str, tuple[Any, Any]]] = {}

    @cached_property
    def root(self) -> Any:
        """Only for a text that `parse` has accepted: composing has no limits of its own."""
        return next(yaml.compose_all(self.text, yaml.CBaseLoader), None)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0] + [found.end() for found in re.finditer("\n", self.text)]

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def find(self, place: Place) -> Spot:
        """The value at `place`, or as far along the way as the text goes."""
        spot = Spot(None, None, self.root, place)
        while spot.rest:
            node, step = spot.value, spot.rest[0]
            if isinstance(node, yaml.MappingNode) and step in self._pairs(node):
                spot = Spot(node, *self._pairs(node)[str(step)], spot.rest[1:])
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                spot = Spot(node, None, node.value[step], spot.rest[1:])
            else:
                break
        return spot

    def span(self, place: Place, on_key: bool = False) -> tuple[int, int]:
        _, key, value, rest = self.find(place)
        node = key if key and (on_key or rest or not isinstance(value, yaml.ScalarNode)) else value
        return node.start_mark.index, end_of(node, self.text)

    def _pairs(self, mapping: Any) -> dict[str, tuple[Any, Any]]:
        if id(mapping) not in self._keys:
            pairs = {key.value: (key, value) for key, value in reversed(mapping.value)}
            _, bases = pairs.pop("<<", (None, None))
            for base in bases.value if isinstance(bases, yaml.SequenceNode) else [bases] if bases else []:
                pairs = self._pairs(base) | pairs
            self._keys[id(mapping)] = pairs
        return self._keys[id(mapping)]


def report_of(source: Source, faults: Iterable[Fault], lang: str | None = None) -> Report:
    """Word each fault and find it in the text. A fault in an anchor is reported once, however often it is used."""
    lang, positions = language(lang), Positions(source)
    found, errors = {}, 0
    for fault in faults:
        if (errors := errors + is_error(fault)) > MOST_ERRORS:
            break
        start, end = fault.span or ((0, 0) if source.fault else positions.span(fault.place, fault.on_key))
        message, consequence, advice = word(fault.name, fault.facts, lang)
        line = positions.line_of(start)
        line_start, line_end = positions.line_starts[line - 1], source.text.find("\n", start)
        source_line = source.text[line_start : line_end if line_end >= 0 else None]
        fixes = tuple(
            Fix(phrase(repair.name, lang, {**fault.facts, **repair.facts}), edits, repair.sure)
            for repair in fault.repairs
            if (edits := edits_for(repair.changes, source.text, positions.find))
        )
        code, column = code_of(fault.name), start - line_start + 1
        width = max(1, min(end - start, len(source_line) - column + 1))
        found[CODES[code].stage, start, message] = Diagnostic(
            code, CODES[code].severity, message, consequence, advice,
            source.name, line, column, width, source_line, fault.place, fixes,
        )  # fmt: skip
    return Report(source.name, tuple(found[key] for key in sorted(found)), lang)
