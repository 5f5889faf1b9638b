"""One bad file and one snapshot for each code, and the reference page that is made from them."""

from dataclasses import replace
from string import Formatter

import pytest
from graphs import ROOT

import euleragent_kit as ek
from euleragent_kit.diagnostics import english, korean
from euleragent_kit.diagnostics.catalogue import CODES, LINT, code_of
from euleragent_kit.render.report import diagnostic
from euleragent_kit.spec.source import Source

FOLDER = ROOT / "tests" / "diagnostics" / "codes"
FILE_CODES = [code for code in CODES if CODES[code].stage != LINT]  # for the others, see tests/lint


def report_for(code, lang):
    return ek.validate(replace(Source.of_file(FOLDER / f"{code}.yaml"), name="graph.yaml"), lang=lang)


@pytest.mark.parametrize("code", FILE_CODES)
def test_a_bad_file_gets_exactly_its_message(code, snapshot):
    assert [found.code for found in report_for(code, "en").diagnostics] == [code]
    snapshot(FOLDER / f"{code}.txt", f"{report_for(code, 'en')}\n\n{report_for(code, 'ko')}\n")


def test_the_reference_page_is_up_to_date(snapshot):
    page = [INTRODUCTION]
    for code, about in CODES.items():
        stage = "[lint](lint.md)" if about.stage == LINT else about.stage
        page.append(f"| [`{code}`](#{code.lower()}) | {about.severity} | {stage} |")
    for code, about in CODES.items():
        page += ["", f"## {code}", "", about.when]
        if code in FILE_CODES:
            page += ["", "```text", *diagnostic(report_for(code, "en").diagnostics[0], "en"), "```"]
    snapshot(ROOT / "docs" / "diagnostics.md", "\n".join(page) + "\n")


def test_both_languages_word_every_fault_with_the_same_facts():
    def facts(templates):
        return {name for template in templates for _, name, _, _ in Formatter().parse(template) if name}

    assert {code_of(name) for name in english.MESSAGES} == set(CODES)
    assert {k: facts(v) for k, v in english.MESSAGES.items()} == {k: facts(v) for k, v in korean.MESSAGES.items()}
    assert {k: facts([v]) for k, v in english.PHRASES.items()} == {k: facts([v]) for k, v in korean.PHRASES.items()}


def test_the_environment_picks_the_language(monkeypatch):
    monkeypatch.setenv("EULERAGENT_LANG", "ko_KR.UTF-8")
    assert str(report_for("UNKNOWN_NODE", None)).endswith("결과: 유효하지 않음 (오류 1개)")
    monkeypatch.setenv("EULERAGENT_LANG", "fr")
    with pytest.raises(ek.KitError, match="en or ko"):
        report_for("UNKNOWN_NODE", None)


INTRODUCTION = """\
# Diagnostics

<!-- Generated from the catalogue by: UPDATE_SNAPSHOTS=1 pytest tests/diagnostics -->

Validation has three stages: 1 reads the file, 2 checks each node, edge and route (Pattern), and 3 checks the graph as
a whole. One mistake gives one diagnostic, and independent mistakes are all reported in one pass, up to 1,000.
Only errors make a graph invalid. A graph with none always compiles, always ends, and never meets a route with nowhere
to go.

Messages are in English, or in Korean (model-written) with `--lang ko`, `lang="ko"` or `EULERAGENT_LANG=ko`.

| Code | Severity | Stage |
|---|---|---|"""
