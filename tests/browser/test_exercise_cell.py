import pytest
from graphs import changed

from euleragent_kit.course.library import practice

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_a_wrong_answer_then_a_hint_then_the_solution(lab):
    exercise, magic = practice("four_routes"), "%%exercise four_routes\n"
    lab.open(["import euleragent_kit as ek", magic + exercise.starter])
    lab.run_all()
    output = lab.cell(1).locator(".jp-OutputArea-output")
    expect(output).to_contain_text(exercise.title)

    lab.run(1, magic + changed(exercise.solution, "from: polish, to: finalize", "from: polish, to: evaluate"))
    expect(output).to_contain_text("Not yet")
    expect(output.locator("img").first).to_be_visible()
    first, second = (output.get_by_text(hint[:20]) for hint in exercise.hints[:2])
    expect(first).to_be_hidden()
    output.get_by_text("Hint 1 of").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    expect(output.get_by_text("Show a solution")).to_be_hidden()

    lab.run(1, magic + exercise.solution)
    expect(output).to_contain_text("Solved")
    expect(output.get_by_text("Show a solution")).to_be_visible()
