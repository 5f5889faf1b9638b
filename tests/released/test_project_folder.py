"""The folder that the first edition's lesson 12 made of its starter, byte for byte."""

import zipfile
from pathlib import Path

import pytest

from euleragent_kit.course.take_away import pytest_without_kit, take_away


@pytest.mark.parametrize("edited", [None, "flow.py", "test_flow.py"])
def test_it_is_updated_with_no_edit_lost_and_its_tests_pass(edited, tmp_path, capsys):
    with zipfile.ZipFile(Path(__file__).with_name("project_folder.zip")) as archive:
        archive.extractall(tmp_path)
    if edited:
        with (tmp_path / edited).open("a", encoding="utf-8") as file:
            file.write("# My note.\n")
    before = {name: (tmp_path / name).read_bytes() for name in ("design.yaml", "flow.py", "test_flow.py")}
    take_away(tmp_path)
    pytest_without_kit(tmp_path)
    updated = [name for name, data in before.items() if (tmp_path / name).read_bytes() != data]
    assert updated == {None: ["flow.py", "test_flow.py"], "flow.py": [], "test_flow.py": ["flow.py"]}[edited]
    printed = capsys.readouterr().out
    assert printed.endswith(" passed\n") and "failed" not in printed
