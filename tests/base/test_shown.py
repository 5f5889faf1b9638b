import json

import pytest
from graphs import REVIEW

import euleragent_kit as ek
from euleragent_kit.spec.source import Source

COMMANDS = "\x1b\x07\x7f\x9b\u202e"
ODD = f"id: {json.dumps(COMMANDS)}\n{REVIEW}".replace("\x7f", "\\x7f")


@pytest.mark.parametrize(
    "shown",
    [
        lambda: ek.side_by_side({COMMANDS: COMMANDS, "json": {COMMANDS: [COMMANDS]}}),
        lambda: ek.compile(text=ODD),
        lambda: ek.compile(text=ODD).to_json(),
        lambda: repr(ek.compile(text=ODD)),
        lambda: repr(ek.load(text=ODD)),
        lambda: Source.of_text(COMMANDS),
        lambda: ek.KitError(COMMANDS),
    ],
)
def test_no_text_sends_commands_to_the_terminal(shown):
    assert not set(COMMANDS) & set(str(shown()))


def test_the_ir_still_holds_what_it_escapes():
    assert json.loads(ek.compile(text=ODD).to_json())["id"] == COMMANDS
