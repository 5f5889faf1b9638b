"""What predictions and choices share: reading a few words as people type them."""

import re
import unicodedata

from euleragent_kit.course.cells import significant_lines

AROUND = " \t[]()'\"`.‘’“”"


def said_in(answer: str, labels: str) -> str:
    """Without comments, and without a label such as `answer:`."""
    text = "\n".join(re.sub(r"\s#.*", "", line) for line in significant_lines(unicodedata.normalize("NFKC", answer)))
    return re.sub(rf"(?i)\A(?:{labels})\s*[:=]", "", text)


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("`", "").split()).rstrip(".")
