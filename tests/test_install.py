"""The kit as someone installs it, away from the checkout."""

import os
import shutil
import subprocess

import pytest
from graphs import ROOT
from lab import Lab, chromium, serve

from euleragent_kit.course.material import shipped_lessons

pytestmark = pytest.mark.install
UV = os.environ.get("UV", "uv")  # `uv run` says where it is
CONDA = shutil.which("micromamba") or shutil.which("conda")


def run(*command, cwd):
    clean = {key: value for key, value in os.environ.items() if key not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def see_the_extension(folder, *command):
    """Start a server with the command. The panel must lead to an exercise that has its task above it."""
    with serve(folder, command) as server, chromium() as browser:
        lab = Lab(browser, server)
        lab.page.goto(f"{server.url}?token={server.token}")
        lab.page.locator("#euleragent-course header a").click()
        lab.page.locator(".jp-mod-active .ek-task").wait_for()
        lab.close()


def clone(folder):
    run("git", "clone", ROOT, "clone", cwd=folder)
    return folder / "clone"


def wheel(folder):
    run(UV, "build", "--out-dir", folder / "dist", cwd=ROOT)  # the wheel is built from the source archive
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    return f"euleragent-kit @ git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_learn_lays_out_a_working_course_and_keeps_edits(package, tmp_path):
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(UV, "venv", "env", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "env", package(tmp_path), cwd=tmp_path)
    learn = programs / "euleragent", "learn", "my course", "--copy-only"
    run(*learn, cwd=tmp_path)
    course = tmp_path / "my course"
    assert len(list(course.glob("notebooks/*.ipynb"))) == len(shipped_lessons()) and not list(course.rglob("my_work"))

    lesson = course / "notebooks" / "01_two_route_judge.ipynb"
    as_copied = lesson.read_bytes()
    run(programs / "jupyter", "execute", "--inplace", lesson, cwd=course)
    edited = lesson.read_bytes()
    assert b"14 January" in edited and edited != as_copied
    run(*learn, cwd=tmp_path)
    assert lesson.read_bytes() == edited
    run(programs / "euleragent", "graph", "test", "examples/graphs/loops/judge_2route.tests.yaml", cwd=course)
    assert "01" in run(programs / "euleragent", "progress", cwd=course)
    see_the_extension(course, programs / "jupyter", "lab")  # which has no help from `learn`


def test_the_readmes_line_opens_the_course_with_the_extension(tmp_path):
    checkout = clone(tmp_path)
    learn = UV, "run", "--no-dev", "euleragent", "learn"
    run(*learn, "--copy-only", cwd=checkout)
    see_the_extension(checkout, *learn)


@pytest.mark.skipif(CONDA is None, reason="needs micromamba or conda")
def test_conda_opens_the_course_with_the_extension(tmp_path):
    checkout = clone(tmp_path)
    run(CONDA, "env", "create", "--yes", "--prefix", tmp_path / "env", "--file", "environment.yml", cwd=checkout)
    see_the_extension(checkout, tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "euleragent", "learn")
