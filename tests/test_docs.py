"""The docs' examples run, their links lead somewhere, and the reference leaves nothing out."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import click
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
    for number, (language, code) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        if language == "python":
            file = tmp_path / f"block_{number}.py"  # so that a traceback, and the lint, can read the source
            file.write_text(code, encoding="utf-8")
            exec(compile(code, file, "exec"), names)
        elif language == "console":
            for command, shown in re.findall(r"^\$ euleragent (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                run_command(command, shown)
        elif language == "yaml":
            read_yaml(code)


def read_yaml(code):
    """A block that opens with `# NAME.yaml` is saved for the examples below it. A whole graph must be valid."""
    if named := re.match(r"# (\S+\.yaml)\n", code):
        Path(named[1]).write_text(code, encoding="utf-8")
    if re.search("^nodes:", code, re.MULTILINE) and re.search("^edges:", code, re.MULTILINE):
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
    for file, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`[^`\n]*`", "", prose)):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not section or section in sections_of(target), f"{file}#{section}"


def sections_of(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall("^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def reference_rows(section):
    """The rows of the tables under one heading of the reference, by the name or the command that each starts with."""
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `((\w+(?: [a-z]+)?).*)", text.split(f"\n## {section}\n")[1].split("\n## ")[0], re.MULTILINE)
    return {name: row for row, name in rows}


def test_the_reference_has_every_public_name_and_no_other():
    assert sorted(reference_rows("Python")) == sorted(ek.__all__)


def commands_of(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands_of(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def test_the_reference_has_every_command_and_option_and_no_other():
    listed = {name: set(re.findall(r"`(--[\w-]+)", row)) for name, row in reference_rows("Commands").items()}
    assert listed == {
        name: {flag for option in command.params if isinstance(option, click.Option) for flag in option.opts}
        for name, command in commands_of(euleragent)
    }


def test_the_architecture_page_names_every_layer_in_order_and_no_file_that_is_gone():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    assert re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE) == " | ".join(reversed(layers)).split(" | ")
    for name in re.findall(r"`(\w+/[\w/.]*)`", page):
        assert (ROOT / "euleragent_kit" / name).exists() or (ROOT / name).exists(), name
