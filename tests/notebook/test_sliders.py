"""The sliders, without a browser."""

import pytest

import euleragent_kit as ek


def test_each_control_moves_the_forecast():
    sliders = ek.forecast_sliders()
    panel, result = sliders.widget.children
    assert "<b>19.1%</b>" in result.value and "LLMBar" in result.value
    for control, value in zip(panel.children, ["gpt35", 0, 1, 0.25], strict=True):
        before, control.value = result.value, value
        assert result.value != before
    assert "<b>75.0%</b>" in result.value
    assert sliders.forecast().sent_bad == pytest.approx(0.75)


def test_the_limit_wastes_no_draft():
    assert ek.forecast_sliders(limit=1).forecast().model_calls == pytest.approx(2)


@pytest.mark.parametrize("options", [{"limit": 11}, {"threshold": 10}, {"good": 2}, {"judge": "gpt5"}])
def test_a_setting_off_its_slider_is_refused(options):
    with pytest.raises(ek.KitError):
        ek.forecast_sliders(**options)
