class CurateError(Exception):
    """A problem that the user can put right; the message says how."""


class ReadError(CurateError):
    """One file cannot be read. The other files are still checked."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class NotNotes(ReadError):  # noqa: N818
    """The file is sound, and holds something other than notes."""


def brief(error: Exception) -> str:
    """What a library's error says, in one short line."""
    return " ".join(str(error).split())[:120] or type(error).__name__
