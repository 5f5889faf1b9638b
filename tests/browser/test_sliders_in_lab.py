"""The forecast's sliders, in JupyterLab."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_dragging_the_limit_moves_the_outcomes_and_the_diagram(lab):
    lab.open(["import euleragent_kit as ek\nek.forecast_sliders()"], "sliders.ipynb")
    lab.run(0)
    sliders = lab.cell(0).locator(".ek-sliders")
    expect(sliders).to_contain_text("Bad draft sent: 19.1%")
    expect(lab.page.locator(".ek-still:visible")).to_have_count(0)
    limit = sliders.locator(".widget-slider", has_text="limit")
    limit.locator(".noUi-handle").hover()
    lab.page.mouse.down()
    track = limit.locator(".noUi-base").bounding_box()
    lab.page.mouse.move(track["x"], track["y"], steps=5)
    expect(sliders).to_contain_text("Bad draft sent: 10.9%")  # with the button still down
    expect(sliders.get_by_alt_text("limit reached 50.5")).to_be_visible()
    lab.page.mouse.up()

    lab.save()
    lab.restart()
    lab.reload()
    expect(lab.page.locator(".ek-still img")).to_be_visible()
    expect(lab.page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)
