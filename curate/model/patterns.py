"""Regular expressions that cost nothing until they are used. Most files need only a few of them."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Kept on the instance, so that Python finds it there from now on.
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Use its methods: the functions of `re` do not take it, and `match.re` is another object."""
    return cast("re.Pattern[str]", _Uncompiled(pattern, flags))
