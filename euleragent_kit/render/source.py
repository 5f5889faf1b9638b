"""A file, as it is written."""

from euleragent_kit.render.page import fill
from euleragent_kit.spec.source import Source


def text(source: Source) -> str:
    return source.text


def html(source: Source) -> str:
    return fill("listing.html", title=source.name, code=source.text.rstrip(), language="yaml", folded=False)
