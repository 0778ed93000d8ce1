"""Keeps a user's text as text in Markdown."""

import re

_MOST_CHARACTERS = 160
# Markup, mentions, references to issues, and what would turn into a link.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&$~#!@:]|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )", re.IGNORECASE)


def markdown(text: str) -> str:
    plain = "".join(filter(str.isprintable, " ".join(text.split())))
    short = plain if len(plain) <= _MOST_CHARACTERS else f"{plain[: _MOST_CHARACTERS - 1]}…"
    # GitHub finds mentions after it has undone escapes, so only a word joiner stops one.
    return _SPECIAL.sub(r"\\\g<0>", short).replace("@", "@&#8288;")
