"""Code as coloured HTML. The styles are inline and plain, as an untrusted notebook keeps no others."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markupsafe import Markup, escape

Span = tuple[int, int]
MOST_COLOURED = 30_000  # characters; beyond that, the colours would slow a cell and swell its notebook
COLOURS = {  # by Pygments' kinds of token; legible on both white and black
    "Token.Name.Tag": "#2f7ad9",
    "Token.Keyword": "#b26b00",
    "Token.Literal.Number": "#b26b00",
    "Token.Literal.String": "#2e8b47",
    "Token.Comment": "#7a7f87",
}
MARK = Markup('<b style="background-color: rgba(242, 176, 30, 0.3)">{}</b>')
LINE = Markup('<div style="padding-left: {0}px; text-indent: -{0}px">{1}</div>')
LETTER_WIDTH = 8  # px
# A browser would break these after a hyphen or a slash, or between two Korean syllables.
BREAKABLE = re.compile(r"(?<!\S)(?=\S+[-/?|!\x80-\U0010ffff]|[-\x80-\U0010ffff]\S)\S{2,40}(?!\S)")


def coloured(code: str, language: str, marks: Sequence[Span] = ()) -> Markup:
    """`marks` are spans to highlight. A line that wraps goes on further in, so that it cannot pass for a new key."""
    if len(code) > MOST_COLOURED and not marks:
        return escape(code)
    code = code.replace("\r\n", "\n").replace("\r", "\n")  # as Pygments will
    marked = {offset for start, end in marks for offset in range(start, end)}
    lines = [Markup()]
    for start, piece, colour in _pieces(code, language):
        if piece == "\n":
            lines.append(Markup())
        elif start in marked:  # in the page's own colour, as ours are too faint on the mark in a dark theme
            lines[-1] += MARK.format(_styled(piece, None))
        else:
            lines[-1] += _styled(piece, colour)
    hangs = ((len(line) - len(line.lstrip()) + 4) * LETTER_WIDTH for line in code.split("\n"))
    return Markup().join(LINE.format(hang, line or " ") for hang, line in zip(hangs, lines, strict=True))


def _pieces(code: str, language: str) -> Iterator[tuple[int, str, str | None]]:
    """Each token's offset, text and colour. A line break stands alone, as does a bracket that may end a mark."""
    offset = 0
    for kind, text in _lexer(language).get_tokens(code):
        for piece in filter(None, re.split(r"([][{},\n])" if language == "json" else "(\n)", text)):
            yield offset, piece, _colour(kind)
            offset += len(piece)


def _styled(piece: str, colour: str | None) -> Markup:
    html = Markup(BREAKABLE.sub(r'<span style="white-space: pre">\g<0></span>', str(escape(piece))))
    return Markup('<span style="color: {}">{}</span>').format(colour, html) if colour else html


@cache
def _colour(kind: Any) -> str | None:
    return next((colour for name, colour in COLOURS.items() if str(kind).startswith(name)), None)


@cache
def _lexer(language: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(language, stripnl=False, ensurenl=False)
