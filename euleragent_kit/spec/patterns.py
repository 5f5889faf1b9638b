"""A rule's regular expression, compiled within limits."""

import re
from typing import Any

MOST_REPEATS = 10_000


def compile_pattern(pattern: str, case_sensitive: bool = False) -> Any:
    """Raises ValueError with the reason."""
    import regex

    if "\b" in pattern:
        raise ValueError("in double quotes, YAML reads \\b as a backspace")
    if _repeats(pattern) > MOST_REPEATS + len(pattern):
        raise ValueError(f"it repeats something more than {MOST_REPEATS:,} times")
    try:
        return regex.compile(pattern, regex.MULTILINE | (0 if case_sensitive else regex.IGNORECASE))
    except Exception as error:  # odd patterns raise half a dozen types besides regex.error
        raise ValueError(str(error)) from error


def _repeats(pattern: str) -> int:
    """About how long the pattern is with each `{n}` written out, as the compiler does in memory."""
    sizes, last = [0], 0
    for token in re.findall(r"\\.|\[(?:\\.|[^\]\\]){1,200}\]|\{\s*\d{1,20}|\S", pattern):
        if token == "(":
            sizes.append(0)
        elif token == ")" and len(sizes) > 1:
            last = sizes.pop()
            sizes[-1] += last
        elif token[0] == "{" and len(token) > 1:
            sizes[-1] += last * max(int(token[1:]) - 1, 0)
        else:
            last = 1
            sizes[-1] += 1
    return sum(sizes)
