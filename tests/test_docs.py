"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import shutil

import pytest
from click.testing import CliRunner
from graphs import ROOT

import euleragent_kit as ek
from euleragent_kit.cli import euleragent

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("notebooks/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "console":
            for command, shown in re.findall(r"^\$ euleragent (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                run_command(command, shown)
        elif (
            language == "yaml" and re.search("^nodes:", code, re.MULTILINE) and re.search("^edges:", code, re.MULTILINE)
        ):
            ek.load(text=code)


def run_command(command, shown):
    result = CliRunner().invoke(euleragent, shlex.split(command, comments=True), catch_exceptions=False)
    stated = re.search(r"# exits (\d)$", command)
    assert result.exit_code == (int(stated[1]) if stated else 0), f"{command}\n{result.output}"
    for line in shown.splitlines():
        for piece in line.split("..."):
            assert piece.strip() in result.output.replace("\\", "/") + result.output, f"{command}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub("`[^`\n]*`", "", prose)):
        assert (page.parent / target).exists(), target
