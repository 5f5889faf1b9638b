from graphs import changed

import euleragent_kit as ek
from euleragent_kit.course.take_away import pytest_without_kit, take_away


def test_the_drafted_tests_pass_then_notice_an_edit_that_is_kept(tmp_path, capsys):
    (tmp_path / "design.yaml").write_text(ek.example("loops/judge_3route.yaml").text, encoding="utf-8")
    take_away(tmp_path)
    pytest_without_kit(tmp_path)
    assert capsys.readouterr().out.endswith("20 passed\n")

    flow = tmp_path / "flow.py"
    slipped = changed(flow.read_text(encoding="utf-8"), '"revise": "revise"', '"revise": "draft"')
    flow.write_text(slipped, encoding="utf-8")
    take_away(tmp_path)
    pytest_without_kit(tmp_path)
    printed = capsys.readouterr().out
    assert "flow.py has your edits" in printed and "1 failed" in printed
    assert flow.read_text(encoding="utf-8") == slipped


def test_a_broken_design_writes_nothing(tmp_path, capsys):
    (tmp_path / "design.yaml").write_text(ek.example("loops/judge_broken.yaml").text, encoding="utf-8")
    take_away(tmp_path)
    assert "JUDGE_ROUTE_COVERAGE_ERROR" in capsys.readouterr().out and len(list(tmp_path.iterdir())) == 1
