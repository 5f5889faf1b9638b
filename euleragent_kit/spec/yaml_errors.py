"""The real cause of a YAML error: often something invisible that came with a paste."""

import re

import yaml

from euleragent_kit.diagnostics import Change, Edit, Fault, Repair

NO_BREAK = "[\u00a0\u202f\u2007\u3000]"
CLOSING = {"“": '”"', "‘": "’'", "„": '“”"'}  # for each curly quote, what people close it with
OPENING = "".join(CLOSING)
PROSE = "prompt", "description", "label"  # fields that are read by a person or a model, and matched with nothing


def explain(text: str, error: yaml.MarkedYAMLError) -> Fault:
    at = min(error.problem_mark.index if error.problem_mark else 0, len(text.rstrip()))
    opened = min(error.context_mark.index if error.context_mark else at, at)
    line_start, line_end = text.rfind("\n", 0, at) + 1, len(text[:at] + text[at:].partition("\n")[0])
    line, problem, context = text[line_start:line_end], error.problem or "", error.context or ""

    if "nesting depth" in problem:  # the parser looks ahead, so its own limit can come before ours
        return Fault("LIMIT_EXCEEDED/nesting", (), span=(at, at + 1))
    if fence := re.search("^ *(```|~~~)", text[:line_end], re.MULTILINE) if "`" in line or "~~~" in text else None:
        return _fault("fence", *fence.span(1))
    if tab := re.match("[ -]*(\t)", line):
        return _fault("tab", line_start + tab.start(1), line_start + tab.end(1))
    if space := re.search(f"(?:^ *|[:,-])({NO_BREAK})", text[:line_end], re.MULTILINE):
        return _fault("no_break", *space.span(1))
    if quote := re.search(f"[:,\\[-] *([{OPENING}])", line):
        return _fault("curly", line_start + quote.start(1), line_start + quote.end(1))
    if "escape" in problem or "hexdecimal" in problem:
        return _fault("escape", at, at + 1)
    if "quoted scalar" in context:
        return _fault("open_quote", opened, opened + 1)
    if "flow mapping" in context or "flow sequence" in context:
        opener, closer = "{}" if "mapping" in context else "[]"
        return _fault("open_bracket", opened, opened + 1, opener=opener, closer=closer)
    if "mapping values are not allowed" in problem:
        return _fault("colon", at, at + 1)
    if dash := re.search(r"(?m)^ *(-)[^\s-]", text[text.rfind("\n", 0, opened) + 1 : line_end]):
        at = text.rfind("\n", 0, opened) + 1 + dash.start(1)
        return _fault("dash", at, at + 2)
    if "expected ':'" in problem:
        return _fault("no_colon", opened, opened + len(text[opened:].partition("\n")[0]))
    if "block" in context and not text[line_start:at].strip():
        return _fault("indent", at, line_end)
    return _fault("other", at, at + 1, problem=problem)


def in_plain_text(text: str, start: int, end: int, key: str | None) -> list[Fault]:
    """YAML takes curly quotes and no-break spaces for letters, so `contains: “fail”` would never hit."""
    value = text[start:end]
    # After a colon or a dash it hides a field or an item, unless this is already the text of a field.
    hiding = "" if text[max(start - 2, 0) : start] == ": " else f"|(?<=[:-]){NO_BREAK}"
    if space := re.search(f"^{NO_BREAK}|{NO_BREAK}${hiding}", value):
        return [_fault("no_break", start + space.start(), start + space.end())]
    if route := re.fullmatch(f"judge\\.route *== *([{OPENING}].*)", value):
        return [_fault("curly", start + route.start(1), end)]
    if value[0] not in OPENING:
        return []
    closed = re.compile(f"[{CLOSING[value[0]]}](?!\\w)").search(value, 1)  # the mark in "it’s" closes nothing
    fault = _fault("curly", start, end)
    if closed is None:
        return [fault]
    if closed.end() < len(value) or key in PROSE:  # a quotation, and not a way to write the value
        return []
    straight = "'" + value[1:-1].replace("'", "''") + "'"
    return [fault._replace(repairs=(Repair("straighten", [Change("set", (), Edit(start, end, straight))], True),))]


def merge(pasted: list[Fault]) -> Fault:
    """One paste is one mistake: report its first trace, and repair them all."""
    changes = [change for fault in pasted for repair in fault.repairs for change in repair.changes]
    return pasted[0]._replace(repairs=(Repair("straighten", changes, True),) if pasted[0].repairs else ())


def _fault(cause: str, start: int, end: int, **facts: str) -> Fault:
    return Fault(f"YAML_SYNTAX_ERROR/{cause}", (), facts, span=(start, end))
