"""Files that the first edition wrote or shipped still open, whole. The archive holds them byte for byte."""

from pathlib import Path
from zipfile import ZipFile

import pytest

import euleragent_kit as ek
from euleragent_kit.course.checker import check
from euleragent_kit.course.exercise import read_exercise

ARCHIVE = Path(__file__).with_name("stored_files.zip")
SAVED_AT = 1_800_000_000
with ZipFile(ARCHIVE) as listing:
    NAMES = listing.namelist()


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith(".tests.yaml")])
def test_a_graph_keeps_its_ir_and_passes_its_table(stored, name):
    graph, ir = (stored / name.replace(".tests.yaml", ending) for ending in (".yaml", ".ir.json"))
    assert ek.compile(graph).to_json() == ir.read_text(encoding="utf-8")
    assert ek.run_tests(stored / name).ok


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("exercises/")])
def test_an_exercise_still_tells_right_from_wrong(stored, name):
    exercise = read_exercise(stored / name)
    assert check(exercise, exercise.solution, run_code=True).status == "solved"
    for answer in exercise.wrong[:1]:
        assert check(exercise, answer, run_code=True).status == "not yet"


def test_corrections_still_route_and_can_be_added_to(stored):
    table = ek.RouteTable(stored / "corrections" / "desk.yaml", clock=lambda: SAVED_AT + 60)
    assert table.match("The invoice for my parcel")[0].domain == "shipping"
    assert table.match("a parcel, 환불 please")[0].domain == "billing"  # it was promoted
    assert table.record_feedback("the invoice for my parcel", "shipping").rule.times == 2
