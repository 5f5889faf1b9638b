"""The errors that users see."""

from euleragent_kit.base.text import printable_lines


class KitError(Exception):
    """A wrong call or an unreadable file. The message is the whole story, so no traceback is shown."""

    def __str__(self) -> str:
        return printable_lines(super().__str__())

    def _render_traceback_(self) -> list[str]:  # IPython's hook
        return [f"{type(self).__name__}: {self}"]


class Unreadable(KitError):
    """A file cannot be read. `reason` says why without naming it, for a caller that has its own name for the file."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return printable_lines(f"Cannot read {self.name}: {self.reason}.")
