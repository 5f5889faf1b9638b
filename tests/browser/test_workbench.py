import pytest
from gestures import bring_into_view, double_click, press, smallest_text, wholly_seen
from graphs import EXAMPLES, REVIEW, changed
from lab import until

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

BROKEN = changed(REVIEW, "[send, again]", "[send, again, ask]")
RED_EDGES = ".edge path[stroke-dasharray][stroke='#dc3d35']"


@pytest.fixture
def file(lab, request):
    return lab.folder / f"{request.node.name}.yaml"


def open_bench(lab, file, text, copies=1):
    file.write_text(text, encoding="utf-8")
    lab.open([f"import euleragent_kit as ek\nek.workbench({file.name!r})"] * copies)
    lab.run_all()
    expect(lab.page.locator(".ek-status")).to_have_text(["Saved"] * copies)
    return lab.cell(0).locator(".ek")


def editor(bench):
    return bench.locator(".ek-editor .cm-content")


def type_at(bench, line, keys, back=0):
    """Type at the end of a line, counted from 1, or `back` characters before its end."""
    editor(bench).focus()
    for key in ["ControlOrMeta+Home", *["End", "End", "ArrowRight"] * line, "ArrowLeft", *["ArrowLeft"] * back]:
        bench.page.keyboard.press(key)
    bench.page.keyboard.type(keys)


def saved(file, text):
    until(lambda: file.exists() and file.read_text(encoding="utf-8") == text, f"{file.name} to be saved")


def test_typing_a_fault_shows_a_squiggle_and_a_red_edge(lab, file):
    bench = open_bench(lab, file, REVIEW)
    expect(bench.locator(".ek-pill")).to_contain_text("✓")
    expect(bench.locator(RED_EDGES)).to_have_count(0)
    type_at(bench, 7, "x", back=1)
    expect(bench.locator(".cm-lintRange-error")).to_have_text("reviewx")
    expect(bench.locator(RED_EDGES)).to_have_count(1)
    expect(bench.locator(".ek-problems")).to_contain_text("UNKNOWN_NODE")
    saved(file, changed(REVIEW, "draft, to: review", "draft, to: reviewx"))


def test_a_fix_can_be_clicked_and_undone_also_after_an_emoji(lab, file):
    text = f"# 🙂🙂 검토\n{BROKEN}"
    bench = open_bench(lab, file, text)
    expect(bench.locator(".cm-lintRange-error")).to_have_text("ask")
    bench.locator("[data-fix='1']").click()
    saved(file, f"# 🙂🙂 검토\n{REVIEW}")
    expect(bench.locator(RED_EDGES)).to_have_count(0)
    bench.get_by_role("button", name="Undo").click()
    saved(file, text)
    expect(bench.locator("[data-fix='0']")).to_be_enabled()
    bench.locator("[data-fix='0']").press("Enter")
    expect(bench.locator(".ek-pill")).to_contain_text("✓")
    lab.page.keyboard.press("ControlOrMeta+z")
    saved(file, text)


def test_half_typed_yaml_keeps_the_last_diagram(lab, file):
    bench = open_bench(lab, file, REVIEW)
    type_at(bench, 1, "\nid: [")
    expect(bench.locator(".ek-problems")).to_contain_text("YAML_SYNTAX_ERROR")
    expect(bench.locator(".ek-caption")).to_contain_text("last diagram")
    expect(bench.locator("svg .node.n2")).to_contain_text("rework")


def test_a_chosen_route_is_marked_in_the_yaml_the_ir_and_the_code(lab, file):
    bench = open_bench(lab, file, REVIEW)
    bench.locator("svg .edge.e2 text").click()
    expect(bench.locator(".ek-selected")).to_have_text("route again: review → rework")

    def marked(where):
        return "".join(where.locator(".ek-marked").all_text_contents())

    assert marked(editor(bench)) == "again{from: review, to: rework, when: judge.route == again}"
    bench.get_by_role("tab", name="IR").click()
    until(lambda: '"again": "rework"' in marked(bench.get_by_role("tabpanel")), "the mark in the IR")
    lab.page.keyboard.press("ArrowRight")
    page = bench.get_by_role("tabpanel", name="LangGraph code")
    until(lambda: '"again": "rework"' in marked(page), "the mark in the code")
    expect(page.locator(".ek-marked").first).to_be_in_viewport()
    bench.locator(".ek-scroller").press("ArrowRight")
    expect(bench.locator(".ek-selected")).to_have_text("edge rework → review")
    expect(bench.locator(".ek-chosen")).to_have_class("edge e3 ek-chosen")


def test_jupyterlab_takes_no_keys_from_the_editor(lab, file):
    bench = open_bench(lab, file, REVIEW)
    editor(bench).click()
    type_at(bench, 1, " # dd a b x m 00 ii")
    lab.page.keyboard.press("Enter")
    lab.page.keyboard.press("Tab")
    saved(file, changed(REVIEW, "3}\n", "3} # dd a b x m 00 ii\n  \n"))
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("Tab")
    expect(bench.get_by_role("separator").first).to_be_focused()
    lab.page.keyboard.type("ddb")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)
    lab.page.keyboard.press("ControlOrMeta+s")
    until(lambda: b"ek-still" in (lab.folder / lab.notebook).read_bytes(), "the notebook to be saved")


def test_reload_and_restart_lose_nothing_typed(lab, file):
    bench = open_bench(lab, file, REVIEW)
    lab.save()
    type_at(bench, 1, " # one")
    lab.reload()
    expect(editor(bench)).to_contain_text("# one")
    lab.restart()
    type_at(bench, 1, " two")
    expect(bench.locator(".ek-notice")).to_contain_text("kept in this browser")
    assert "two" not in file.read_text(encoding="utf-8")
    lab.reload()
    lab.run(0)
    expect(editor(bench)).to_contain_text("# one two")
    saved(file, changed(REVIEW, "3}", "3} # one two"))
    until(lambda: not lab.page.evaluate("Object.keys(localStorage).some((key) => key.includes(':draft:'))"))


def test_two_workbenches_on_one_file_follow_each_other(lab, file):
    first = open_bench(lab, file, REVIEW, copies=2)
    second = lab.cell(1).locator(".ek")
    type_at(first, 1, " # first")
    expect(editor(second)).to_contain_text("# first")
    type_at(second, 2, " # second")
    expect(editor(first)).to_contain_text("# second")
    saved(file, changed(REVIEW, "3}\nnodes:", "3} # first\nnodes: # second"))


def test_two_workbenches_that_were_typed_in_with_no_kernel_both_keep_their_text(lab, file):
    first = open_bench(lab, file, REVIEW, copies=2)
    lab.restart()
    type_at(first, 1, " # first")
    type_at(lab.cell(1).locator(".ek"), 1, " # second")
    lab.run(0)
    first.get_by_role("button", name="Use my version").click()
    expect(first.locator(".ek-notice")).to_contain_text("copy1.yaml")
    kept = {path.read_text(encoding="utf-8") for path in lab.folder.glob(f"{file.stem}*")}
    assert kept == {changed(REVIEW, "3}", f"3}} # {word}") for word in ("first", "second")}


def test_a_change_on_disk_is_never_overwritten(lab, file):
    bench = open_bench(lab, file, REVIEW)
    type_at(bench, 1, " #")
    saved(file, changed(REVIEW, "3}", "3} #"))
    expect(bench.locator(".ek-status")).to_have_text("Saved")
    file.write_text(BROKEN, encoding="utf-8")
    lab.page.keyboard.type(" mine")
    expect(bench.locator(".ek-notice")).to_contain_text("changed outside")
    assert file.read_text(encoding="utf-8") == BROKEN
    bench.get_by_role("button", name="Use the file's version").click()
    expect(editor(bench)).to_contain_text("again, ask")
    assert file.read_text(encoding="utf-8") == BROKEN
    assert "# mine" in file.with_suffix(".copy1.yaml").read_text(encoding="utf-8")


def test_a_renamed_file_is_noticed_and_comes_back_only_on_request(lab, file):
    bench = open_bench(lab, file, REVIEW)
    moved = file.rename(file.with_suffix(".moved"))
    expect(bench.locator(".ek-status")).to_have_text("Not saved")
    type_at(bench, 1, " # mine")
    expect(bench.locator(".ek-notice")).to_contain_text("renamed, moved or deleted")
    lab.page.wait_for_timeout(1000)
    assert not file.exists()
    press(bench, f"Save this text as {file.name}")
    saved(file, changed(REVIEW, "3}", "3} # mine"))
    assert moved.read_text(encoding="utf-8") == REVIEW


def test_a_double_click_applies_one_fix_and_marks_what_it_added(lab, file):
    bench = open_bench(lab, file, changed(REVIEW, "[send, again]", "[send, again, ask, tell]"))
    double_click(bench.locator("[data-fix='0']").first, gap=250, counted=False)
    expect(bench.locator(".ek-pill")).to_contain_text("1 error")
    lab.page.wait_for_timeout(1000)
    assert "== tell" not in file.read_text(encoding="utf-8")
    expect(bench.locator(".ek-selected")).to_have_text("route ask: review → ask")


def test_a_graph_is_typed_from_a_skeleton_with_completion(lab, file):
    bench = open_bench(lab, file, "")
    press(bench, "Start from a skeleton")
    expect(bench.locator(".ek-pill")).to_contain_text("✓")
    keyboard, offered = lab.page.keyboard, bench.get_by_role("option")

    def complete(typed, options):
        keyboard.type(typed)
        expect(offered).to_have_text(options)
        assert wholly_seen(offered)
        lab.page.wait_for_timeout(150)  # the list ignores keys for a moment
        keyboard.press("Tab")

    bring_into_view(bench)
    type_at(bench, 5, "\n")
    complete("runn", ["runner"])
    keyboard.press("Enter")
    complete("mod", ["mode"])
    complete("ex", ["execute"])
    keyboard.press("ControlOrMeta+End")
    complete("  - {from: ", ["draft"])
    complete(", to: draft, when: exh", ["exhausted"])
    until(lambda: "{from: draft, to: draft, when: exhausted" in file.read_text(encoding="utf-8"))
    assert "    kind: llm\n    runner:\n      mode: execute\n" in file.read_text(encoding="utf-8")


def test_the_ir_and_a_faulty_route_are_in_view_beside_each_other(lab, file):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    text = (EXAMPLES / "loops" / "judge_3route.yaml").read_text(encoding="utf-8")
    bench = open_bench(lab, file, text)
    bring_into_view(bench)
    bench.get_by_role("tab", name="IR").click()
    listing, diagram = bench.get_by_role("tabpanel"), bench.locator(".ek-scroller")
    assert wholly_seen(listing) and wholly_seen(diagram)
    assert listing.bounding_box()["height"] > 16 * listing.locator(".cm-line").first.bounding_box()["height"]
    file.write_text(changed(text, "== revise", "== reword"), encoding="utf-8")
    expect(bench.locator(RED_EDGES)).to_have_count(2)
    assert wholly_seen(diagram.locator(".node, .edge"))
    assert smallest_text(diagram) > 11

    width = diagram.bounding_box()["width"]
    bench.get_by_role("separator", name="diagram").hover()
    lab.page.mouse.down()
    lab.page.mouse.move(diagram.bounding_box()["x"] - 150, 300)
    lab.page.mouse.up()
    assert diagram.bounding_box()["width"] == pytest.approx(width + 150, abs=10)
    until(lambda: smallest_text(diagram) > 14, "the diagram to grow")


@pytest.mark.parametrize("width", [820, 1000])
def test_a_narrow_window_keeps_the_name_and_every_button(lab, file, width):
    lab.page.set_viewport_size({"width": width, "height": 720})
    bench = open_bench(lab, file, BROKEN)
    bring_into_view(bench)
    assert wholly_seen(bench.locator(".ek-title, .ek-pill, .ek-status, .ek-top button, [role=tab]"))
