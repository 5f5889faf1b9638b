"""A routing table file -> ordered rules."""

from collections.abc import Iterator
from typing import Any

from euleragent_kit.diagnostics import Fault, GraphError
from euleragent_kit.spec.fields import TableFile
from euleragent_kit.spec.patterns import compile_pattern
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.recover import read
from euleragent_kit.spec.source import Source


def read_table(source: Source) -> TableFile:
    """Raises GraphError."""
    table, faults, _ = read(TableFile, source)
    faults += _bad_triggers(table) if table else []
    if table is None or faults:
        raise GraphError(report_of(source, faults))
    return table


def _bad_triggers(table: TableFile) -> Iterator[Fault]:
    for name, domain in table.domains.items():
        for index, keyword in enumerate(domain.keywords):
            if keyword.isspace():
                facts = {"key": "keywords", "example": "- refund"}
                yield Fault("INVALID_VALUE/empty", ("domains", name, "keywords", index), facts)
        for index, pattern in enumerate(domain.patterns):
            try:
                compile_pattern(pattern)
            except ValueError as error:
                yield Fault("INVALID_RULE/pattern", ("domains", name, "patterns", index), {"reason": error})


def table_rules(table: TableFile) -> list[dict[str, Any]]:
    """One IR rule for each keyword and pattern: domains that need confirming, then by priority, then as listed."""
    ranked = sorted(table.domains.items(), key=lambda item: (not item[1].require_confirm, -item[1].priority))
    return [
        {"route": name, test: value, "priority": domain.priority, "require_confirm": domain.require_confirm}
        for name, domain in ranked
        for test, values in (("keyword", domain.keywords), ("regex", domain.patterns))
        for value in values
    ]
