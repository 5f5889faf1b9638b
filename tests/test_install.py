"""The kit as someone installs it, away from the checkout."""

import os
import subprocess

import pytest
from graphs import ROOT

pytestmark = pytest.mark.install
UV = os.environ.get("UV", "uv")  # `uv run` says where it is


def run(*command, cwd):
    clean = {key: value for key, value in os.environ.items() if key not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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
    assert len(list(course.glob("notebooks/*.ipynb"))) == 13 and not list(course.rglob("my_work"))

    lesson = course / "notebooks" / "01_two_route_judge.ipynb"
    run(programs / "jupyter", "execute", "--inplace", lesson, cwd=course)
    edited = lesson.read_bytes()
    assert b"14 January" in edited and edited != (ROOT / "notebooks" / lesson.name).read_bytes()
    run(*learn, cwd=tmp_path)
    assert lesson.read_bytes() == edited
    run(programs / "euleragent", "graph", "test", "examples/graphs/loops/judge_2route.tests.yaml", cwd=course)
    assert "01" in run(programs / "euleragent", "progress", cwd=course)
