"""The stepper, the route tester, and what all the widgets share."""

import json
import re

import nbformat
import pytest
from gestures import button, double_click, press, smallest_text, wholly_seen
from graphs import EXAMPLES, REVIEW, changed
from lab import until

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

IMPORT = "import euleragent_kit as ek\n"
STEPPER = """\
searches = []
def search(text):
    searches.append(text)
    return "It ships on Monday."
graph = ek.example("loops/judge_3route.yaml")
ek.stepper(graph, "Where is it?", nodes={"draft": lambda state: "Soon."}, tools={"web.search": search})"""
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def test_stepping_through_an_approval_and_back(lab):
    lab.open([IMPORT + STEPPER, "searches"])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    text, route = stepper.locator("[data-field=text]"), stepper.locator("[data-field=route]")
    press(stepper, "Run draft")
    expect(text).to_have_text("Soon.")
    press(stepper, "escalate")
    expect(route).to_have_text('"escalate"')
    expect(stepper.locator(".ek-limit").first).to_contain_text("3 of 4 left")
    expect(stepper.locator(".edge.e3 path")).to_have_css("stroke", "rgb(47, 122, 217)")
    expect(stepper.locator(".edge.e2 path")).to_have_css("stroke", "rgb(118, 124, 133)")
    press(stepper, "Run escalate")
    press(stepper, "Approve")
    expect(text).to_contain_text("Monday")
    press(stepper, "Back")
    expect(text).to_have_text("Soon.")
    press(stepper, "Reject")
    expect(stepper.locator(".ek-card")).to_contain_text("Rejected")
    press(stepper, "Back")
    press(stepper, "Approve")
    press(stepper, "finalize")
    expect(stepper.locator(".ek-card")).to_contain_text("Finalized")
    lab.run(1)
    expect(lab.cell(1).locator(".jp-OutputArea-output")).to_have_text("['Soon.']")


def test_the_stepper_works_by_keyboard(lab):
    lab.open([IMPORT + STEPPER])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    expect(button(stepper, "Run draft")).to_be_enabled()
    button(stepper, "Run draft").press("Enter")
    expect(button(stepper, "finalize")).to_be_focused()
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Space")
    expect(button(stepper, "Run revise")).to_be_focused()
    button(stepper, "Back").press("Enter")
    expect(button(stepper, "finalize")).to_be_visible()
    expect(button(stepper, "Back")).to_be_focused()


def test_correcting_a_route(lab):
    (lab.folder / "routes.yaml").write_bytes((EXAMPLES / "rules" / "routes.yaml").read_bytes())
    lab.open([IMPORT + 'ek.route_tester("routes.yaml")', 'ek.RouteTable("routes.yaml").match("refund my parcel")[0]'])
    lab.run(0)
    tester = lab.cell(0).locator(".ek")
    tester.get_by_role("textbox").press_sequentially("refund my parcel")
    expect(tester.locator(".ek-won")).to_contain_text('keyword "refund"')
    expect(tester.locator(".ek-lost")).to_contain_text('keyword "parcel"')
    expect(tester).to_contain_text("priority 50 is below 100")
    press(tester, "shipping")
    expect(tester.locator(".ek-large")).to_have_text("→ shipping")
    lab.run(1)
    expect(lab.cell(1).locator(".jp-OutputArea-output")).to_contain_text("-> shipping")


def test_markup_in_a_graph_or_a_reply_shows_as_text(lab):
    quoted = json.dumps(SCRIPT)
    text = f"id: {quoted}\ndescription: {quoted}\n{REVIEW}".replace("draft", quoted)
    text = changed(text, "to: review}", f"to: review, label: {quoted}}}")
    (lab.folder / "markup.yaml").write_text(text, encoding="utf-8")
    (lab.folder / "unknown.yaml").write_text(changed(text, "to: rework", f"to: 'to {SCRIPT}'"), encoding="utf-8")
    (lab.folder / "table.yaml").write_text(f"domains: {{{quoted}: {{keywords: [{quoted}]}}}}", encoding="utf-8")
    lab.open(
        [
            IMPORT + 'ek.workbench("unknown.yaml")',
            f'ek.stepper("markup.yaml", outputs={{{quoted}: ["reply {SCRIPT}"]}})',
            f'ek.route_tester("table.yaml", text="</textarea> {SCRIPT}")',
            f"%%graph markup\n{text}",
        ]
    )
    lab.run_all()
    expect(lab.cell(0).locator(".ek-problems")).to_contain_text(SCRIPT)
    expect(lab.cell(0).locator("svg .n0")).to_contain_text("<script>")
    press(lab.cell(1), f"Run {SCRIPT}")
    expect(lab.cell(1).locator("[data-field=text]")).to_have_text(f"reply {SCRIPT}")
    press(lab.cell(2), SCRIPT)
    expect(lab.cell(2).locator(".ek-card")).to_contain_text("correction")
    expect(lab.cell(3).locator(".jp-OutputArea-output")).to_contain_text(SCRIPT)
    expect(lab.page.locator(".jp-OutputArea script, .jp-OutputArea img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("trusted", [True, False])
def test_a_reopened_notebook_shows_pictures_and_no_error(lab, trusted):
    lab.open([IMPORT + 'ek.workbench("still.yaml", start=ek.example("loops/judge_broken.yaml"))', STEPPER])
    lab.run_all()
    expect(lab.page.locator(".ek")).to_have_count(2)
    expect(lab.page.locator(".ek-still:visible")).to_have_count(0)
    lab.save()
    file = lab.folder / lab.notebook
    notebook = nbformat.read(file, 4)
    assert "widgets" not in notebook.metadata
    assert file.stat().st_size < 30_000
    lab.restart()
    if not trusted:  # a change made outside JupyterLab breaks the signature, as cloning does
        notebook.metadata["cloned"] = True
        nbformat.write(notebook, file)
    lab.reload()
    pictures = lab.page.locator(".jp-OutputArea img:visible")
    expect(pictures).to_have_count(2)
    assert pictures.evaluate_all("(all) => all.every((picture) => picture.naturalWidth > 100)")
    failed = lab.page.get_by_text("Error displaying widget")
    expect(failed).to_have_count(2 if trusted else 0)
    expect(failed.locator("visible=true")).to_have_count(0)


def test_the_harness_notices_an_error_in_a_widget(lab):
    esm = "export default { render() { console.error('noticed') } }"
    lab.open([f"import anywidget\nclass Faulty(anywidget.AnyWidget):\n    _esm = {esm!r}\nFaulty()"])
    with lab.page.expect_console_message(lambda line: line.text == "noticed"):
        lab.run(0)
    assert "noticed" in lab.faults.pop()


@pytest.mark.parametrize(("gap", "counted"), [(80, True), (150, False), (350, False)])
def test_a_double_click_cannot_approve(lab, gap, counted):
    lab.open([IMPORT + STEPPER, "searches"])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    # Whatever the fonts and the cards' heights, each first button is where the one before it was.
    lab.page.add_style_tag(
        content="[data-choices] {position: absolute; bottom: 0; z-index: 1} .ek {position: relative}"
    )
    press(stepper, "Run draft")
    press(stepper, "escalate")
    double_click(button(stepper, "Run escalate"), gap, counted)
    expect(button(stepper, "Approve")).to_be_enabled()
    assert button(stepper, "Approve").evaluate("(button) => button.matches(':hover')")
    press(stepper, "Back")
    button(stepper, "Run escalate").hover()
    expect(button(stepper, "Run escalate")).to_be_enabled()
    button(stepper, "Run escalate").focus()
    for _ in range(20):  # a key that is held down repeats
        lab.page.keyboard.down("Enter")
        lab.page.wait_for_timeout(50)
    lab.page.keyboard.up("Enter")
    expect(button(stepper, "Approve")).to_be_enabled()
    lab.run(1)
    expect(lab.cell(1).locator(".jp-OutputArea-output")).to_have_text("[]")


def test_a_correction_counts_once_outlasts_a_busy_kernel_and_can_be_removed(lab):
    (lab.folder / "busy.yaml").write_bytes((EXAMPLES / "rules" / "routes.yaml").read_bytes())
    slow = """import time
table = ek.RouteTable("busy.yaml", clock=lambda: time.sleep(0.3) or time.time())
ek.route_tester(table, "a refund")"""
    lab.open([IMPORT + slow])
    lab.run(0)
    tester = lab.cell(0).locator(".ek")
    box = tester.get_by_role("textbox")
    expect(button(tester, "shipping")).to_be_enabled()
    box.fill("a gift")
    double_click(button(tester, "shipping"), gap=120, counted=False)
    box.fill("my invoice")
    expect(tester.locator(".ek-won")).to_contain_text("invoice")
    expect(tester.locator(".ek-corrections")).to_have_text("“a gift” → shipping ×1 Remove")
    press(tester, "Remove")
    expect(tester.locator(".ek-corrections")).to_have_count(0)


def test_the_stepper_in_full_screen_can_be_read_from_the_back_of_a_room(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open([IMPORT + STEPPER])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    press(stepper, "Full screen")
    until(lambda: smallest_text(stepper) >= 20, "the type to grow")
    drawing = stepper.locator("svg").bounding_box()
    assert drawing["width"] > 0.95 * stepper.locator(".ek-scroller").bounding_box()["width"]
    search = "escalate", "Run escalate", "Approve"
    for name in "Run draft", *search, "revise", "Run revise", *search, "revise", "Run revise", "Go on":
        expect(button(stepper, name)).to_be_enabled()
        assert wholly_seen(stepper.locator(".ek-card, .ek-limit, .ek-top button, svg")), name
        assert smallest_text(stepper) >= 20
        assert stepper.locator("svg").bounding_box() == drawing
        press(stepper, name)
    expect(stepper.locator(".ek-card")).to_contain_text("Exhausted")
    assert stepper.locator("svg").bounding_box() == drawing


def test_a_slow_node_shows_that_it_works_and_what_it_prints(lab):
    slow = """import os, time
def draft(state):
    print("asking the model")
    while not os.path.exists("reply.txt"):
        time.sleep(0.05)
    return "Soon."
ek.stepper(ek.example("loops/judge_2route.yaml"), nodes={"draft": draft})"""
    lab.open([IMPORT + slow])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    press(stepper, "Run draft")
    try:
        expect(stepper.locator(".ek-printed")).to_have_text("asking the model")
        expect(stepper.locator(".ek-card")).to_contain_text(re.compile("draft is working… [4-9] s"))
        expect(stepper.locator(".ek-notice")).to_be_hidden()
    finally:
        (lab.folder / "reply.txt").touch()
    expect(button(stepper, "finalize")).to_be_focused()
    expect(stepper.locator(".ek-printed")).to_have_text("asking the model")


def test_an_approver_edits_the_draft(lab):
    lab.open([IMPORT + STEPPER])
    lab.run(0)
    stepper = lab.cell(0).locator(".ek")
    for name in "Run draft", "escalate", "Run escalate":
        press(stepper, name)
    stepper.get_by_text("Edit the text").click()
    stepper.get_by_label("To approve").fill("order 7")
    expect(stepper.locator(".ek-proposal")).to_have_text('It would run web.search("order 7")')
    press(stepper, "Approve")
    expect(stepper.locator("[data-field=text]")).to_have_text("order 7 It ships on Monday.")
