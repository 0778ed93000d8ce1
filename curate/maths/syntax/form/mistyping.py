from msgspec import Struct


class Mistyping(Struct, frozen=True):
    """The `replacement` `is_harmless` when the text can have no other meaning."""

    kind: str
    start: int
    end: int
    message: str
    replacement: str = ""
    is_harmless: bool = False
